// Package relay passes guests' calls to the hosts of rooms. It reads none of
// them and stores nothing: it holds each room's door, and at most one call or
// answer for each admitted guest.
package relay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"egolens/shared/room"
)

const (
	// MaxRooms is how many rooms may be open at once.
	MaxRooms = 64
	// Absence is how long a room outlasts its host's connection. It opens again when the host returns.
	Absence = 5 * time.Minute
	// pause follows each call, so that no guest can keep a host's browser busy.
	pause = 10 * time.Millisecond
)

// Relay holds the rooms of one server. It is safe for concurrent use.
type Relay struct {
	mu     sync.Mutex
	rooms  map[room.Code]*openRoom
	closed []room.Code // the latest, so that their guests can be told
}

type openRoom struct {
	key   room.Key
	host  *host // nil while it is away
	lapse *time.Timer
	seats map[room.GuestID]*seat
	// knocking is the line that all who have no seat share.
	knocking line
}

// New returns a relay with no rooms.
func New() *Relay { return &Relay{rooms: map[room.Code]*openRoom{}} }

// Call reads a guest's call, and writes the host's answer. It fails with one of
// package room's errors, or with that of ctx, call or answer.
func (r *Relay) Call(ctx context.Context, code room.Code, guest room.GuestID, call io.Reader, answer io.Writer) error {
	host, line, seated, err := r.find(code, guest)
	if err != nil {
		return err
	}
	var data []byte
	// A knock is read before its turn, or one that came slowly would hold up all who want to join.
	if !seated {
		if data, err = readAtMost(call, room.MaxKnock); err != nil {
			return err
		}
	}
	if err := line.enter(ctx); err != nil {
		return err
	}
	defer time.AfterFunc(pause, line.leave)
	if seated {
		if data, err = readAtMost(call, room.MaxCall); err != nil {
			return err
		}
	}
	if data, err = host.ask(ctx, guest, data); err != nil {
		return err
	}
	_, err = answer.Write(data)
	return err
}

func (r *Relay) find(code room.Code, guest room.GuestID) (_ *host, _ line, seated bool, _ error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch open := r.rooms[code]; {
	case open == nil && slices.Contains(r.closed, code):
		return nil, nil, false, room.ErrClosed
	case open == nil:
		return nil, nil, false, room.ErrUnknown
	case open.host == nil:
		return nil, nil, false, room.ErrAway
	case open.seats[guest] == nil:
		return open.host, open.knocking, false, nil
	default:
		return open.host, open.seats[guest].line, true, nil
	}
}

func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, room.ErrTooLarge
	}
	return data, err
}

// setDoor opens, changes or closes the room of a key, whose host h becomes.
func (r *Relay) setDoor(h *host, key room.Key, door room.Door) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	code := key.Code()
	open := r.rooms[code]
	switch {
	case open != nil && open.key != key:
		return errors.New("another room has this code; close this room and open a new one")
	case door.Closed:
		r.forget(code)
		r.closed = append(r.closed[max(0, len(r.closed)-MaxRooms):], code)
		return nil
	case len(door.Guests) > room.MaxGuests:
		return fmt.Errorf("a room admits %d guests; remove some", room.MaxGuests)
	case open == nil && len(r.rooms) == MaxRooms:
		return fmt.Errorf("this server has %d rooms open, which is its limit; close one", MaxRooms)
	case open == nil:
		open = &openRoom{key: key, seats: map[room.GuestID]*seat{}, knocking: newLine()}
		r.rooms[code] = open
		r.closed = slices.DeleteFunc(r.closed, func(c room.Code) bool { return c == code })
	case open.host == nil:
		open.lapse.Stop()
	}
	open.host = h
	open.seat(door)
	return nil
}

// hostLeft starts the absence of whichever rooms h still hosts.
func (r *Relay) hostLeft(h *host) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for code, open := range r.rooms {
		if open.host != h {
			continue
		}
		open.host = nil
		open.lapse = time.AfterFunc(Absence, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			if r.rooms[code] == open && open.host == nil {
				r.forget(code)
			}
		})
	}
}

func (r *Relay) forget(code room.Code) {
	if open := r.rooms[code]; open != nil {
		open.seat(room.Door{})
		delete(r.rooms, code)
	}
}
