package classroom

import (
	"context"
	"errors"
	"slices"

	"egolens/shared/room"
	"egolens/wasm/clock"
	"egolens/wasm/monitor"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

// farewellsKey is in the settings, since leaving erases the room's project.
const farewellsKey = "farewells.json"

// Farewells tells teachers that this device has left their rooms, however long
// they are away. Until a teacher hears, the nickname is taken, and any take that
// the pupil deleted at the last moment is still in the teacher's browser.
type Farewells struct {
	versioned
	Pending []Farewell `json:"pending"`

	monitor  *monitor.Monitor
	network  Network
	settings storage.Folder
}

// Farewell is a last visit that has yet to be answered. It holds nothing that tells who made it.
type Farewell struct {
	Code room.Code `json:"code"`
	Key  room.Key  `json:"key"`
	// Kept are the IDs of the takes that the teacher may keep, and Withdrawn counts the others.
	Kept      []string `json:"kept"`
	Withdrawn int      `json:"withdrawn"`
	Expires   float64  `json:"expires"`
}

// OpenFarewells delivers what is pending for as long as the monitor runs.
func OpenFarewells(m *monitor.Monitor, network Network, settings storage.Folder) *Farewells {
	f := &Farewells{versioned: versioned{version}, monitor: m, network: network, settings: settings}
	_, _ = readRecord(settings, farewellsKey, f) // without it, the teacher sees a pupil as away
	m.Go(func() {
		ctx := m.Context()
		for m.Await(ctx, func() bool { return len(f.Pending) > 0 }) == nil && clock.Sleep(ctx, pollSeconds) == nil {
			_ = f.Deliver(ctx, "") // it is tried again
		}
	})
	return f
}

// Add takes on the farewell of a member whose project is about to be erased. It allows a nil member.
func (f *Farewells) Add(m *Member) {
	if m == nil || m.Closed {
		return
	}
	farewell := Farewell{Code: m.Code, Key: m.Key, Withdrawn: m.State().Withdrawing, Expires: expiry()}
	for _, take := range m.offers() {
		farewell.Kept = append(farewell.Kept, take.ID)
	}
	f.set(append(f.Pending, farewell))
}

// Withdrawing counts the deleted takes that teachers have yet to hear of.
func (f *Farewells) Withdrawing() (takes int) {
	for _, farewell := range f.Pending {
		takes += farewell.Withdrawn
	}
	return takes
}

// Deliver tries once to deliver the farewells to the room of a code, or with "" to all rooms.
func (f *Farewells) Deliver(ctx context.Context, code room.Code) (problem error) {
	var pending []Farewell
	f.monitor.Run(ctx, func() { pending = f.Pending })
	for _, farewell := range pending {
		if code != "" && code != farewell.Code {
			continue
		}
		if err := f.deliver(ctx, farewell); err != nil && clock.Now() < farewell.Expires {
			problem = err
			continue
		}
		f.monitor.Update(f.monitor.Context(), func() {
			f.set(slices.DeleteFunc(slices.Clone(f.Pending), func(other Farewell) bool { return other.Key == farewell.Key }))
		})
	}
	return problem
}

func (f *Farewells) deliver(ctx context.Context, farewell Farewell) error {
	visit := room.Visit{Leaving: true}
	for _, id := range farewell.Kept {
		visit.Takes = append(visit.Takes, room.Take{ID: id})
	}
	switch answer, _, err := call(ctx, f.network, farewell.Code, farewell.Key, visit, nil); {
	case errors.Is(err, room.ErrClosed):
		return nil
	case err == nil && answer.Problem != "":
		return errors.New(answer.Problem)
	default:
		return err
	}
}

func (f *Farewells) set(pending []Farewell) {
	if f.Pending = pending; len(pending) == 0 {
		f.settings.Write(project.Records{farewellsKey: nil})
	} else {
		f.settings.Write(recordOf(farewellsKey, f))
	}
}
