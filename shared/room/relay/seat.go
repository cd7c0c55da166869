package relay

import (
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/room"
)

// MaxSockets is how many connections to the extractor a guest may hold. The
// extractor shares by connection, so more would be more than a fair share.
const MaxSockets = 2

// seat is an admitted guest's.
type seat struct {
	line line
	// specs are those of each door since the guest was seated, so that a take under way outlasts a change of backbone.
	specs   []feature.Spec
	sockets []context.CancelFunc // the latest last
}

// seat gives seats to a door's guests, and takes all others away.
func (open *openRoom) seat(door room.Door) {
	for _, guest := range door.Guests {
		if open.seats[guest] == nil {
			open.seats[guest] = &seat{line: newLine()}
		}
		if s := open.seats[guest]; door.Spec != (feature.Spec{}) && !slices.Contains(s.specs, door.Spec) {
			s.specs = append(s.specs, door.Spec)
		}
	}
	for guest, s := range open.seats {
		if !slices.Contains(door.Guests, guest) {
			s.keepSockets(0)
			delete(open.seats, guest)
		}
	}
}

// keepSockets ends all but the latest n.
func (s *seat) keepSockets(n int) {
	for len(s.sockets) > n {
		s.sockets[0]()
		s.sockets = s.sockets[1:]
	}
}

// MayExtract reports whether a room admits this guest to the extractor.
func (r *Relay) MayExtract(guest room.GuestID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.extractingSeat(guest) != nil
}

// MayUse reports whether a spec runs on a network that this guest's room uses.
func (r *Relay) MayUse(guest room.GuestID, spec feature.Spec) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.extractingSeat(guest)
	return s != nil && slices.ContainsFunc(s.specs, spec.RunsOnNetworksOf)
}

// Extracting returns the context for one of a guest's connections to the
// extractor. It ends with the guest's seat, or after MaxSockets newer ones.
func (r *Relay) Extracting(ctx context.Context, guest room.GuestID) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := r.extractingSeat(guest); s == nil {
		cancel()
	} else {
		s.sockets = append(s.sockets, cancel)
		s.keepSockets(MaxSockets)
	}
	return ctx
}

func (r *Relay) extractingSeat(guest room.GuestID) *seat {
	for _, open := range r.rooms {
		if s := open.seats[guest]; s != nil && len(s.specs) > 0 {
			return s
		}
	}
	return nil
}

// line lets one call through at a time, in the order of their coming.
type line chan struct{}

func newLine() line { return make(line, 1) }

func (l line) enter(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l line) leave() { <-l }
