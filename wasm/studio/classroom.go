package studio

import (
	"context"
	"encoding/json"
	"fmt"

	"egolens/shared/room"
	"egolens/wasm/project"
	"egolens/wasm/shelf"
)

// A room is a project of its own in the teacher's browser, and in each pupil's.
// These records lie beside the project's, and no project file holds them.
const (
	roomKey       = "room.json"
	seatKey       = "seat.json"
	classModelKey = "class-model"
	// roomVersion is that of their formats.
	roomVersion = 1
)

// Classroom is what rooms and a phone's camera need of the page.
type Classroom interface {
	// DialRelay connects as a host.
	DialRelay() room.Conn
	// CallRoom returns the host's answer to a guest's call. It fails with room.ErrClosed, or a message for the guest.
	CallRoom(ctx context.Context, code room.Code, key room.Key, call []byte) ([]byte, error)
	// Speed measures how many samples a second the extractor makes with a backbone.
	Speed(ctx context.Context, backbone string) (float64, error)
	// ShowFrame puts a frame in the camera's place on the page, stretched to a width over height.
	ShowFrame(ctx context.Context, frame []byte, aspect float64) error
}

// versioned starts each of the records.
type versioned struct {
	Version int `json:"version"`
}

// readRecord returns nil if the folder has no such record.
func readRecord[T any](folder shelf.Folder, key string) (value *T, err error) {
	record, err := folder.Read(key)
	if record == nil || err != nil {
		return nil, err
	}
	var head versioned
	if json.Unmarshal(record, &head) == nil && head.Version > roomVersion {
		return nil, fmt.Errorf("a newer egolens saved this room (format %d, not %d); open it with that version", head.Version, roomVersion)
	}
	if err := json.Unmarshal(record, &value); err != nil {
		return nil, fmt.Errorf("the room's record is damaged (%w); delete its project", err)
	}
	return value, nil
}

// recordOf returns a change that stores one value.
func recordOf(key string, value any) project.Records {
	record, _ := json.Marshal(value) // fails only for numbers that are not finite, and these came from JSON
	return project.Records{key: record}
}

func (d *desk) loadRoom() (err error) {
	if d.room, err = readRecord[classRoom](d.folder, roomKey); err == nil {
		d.seat, err = readRecord[seat](d.folder, seatKey)
	}
	return err
}

// resumeRoom takes up the part that a project has in a room, if it has one.
func (s *Studio) resumeRoom(d *desk) {
	switch {
	case d.room != nil:
		s.startHosting(d)
	case d.seat != nil:
		s.startVisiting(d)
	}
}

// expiry is when a code that is made now stops working.
func expiry() float64 { return now() + room.Lifetime.Seconds() }

// relayStatus is how a host's connection stands.
type relayStatus struct {
	Online bool `json:"online"`
	// Problem says why it is not online, once a try has failed.
	Problem string `json:"problem"`
}

// reportTo returns a room.Host's Report, which keeps a status up to date.
func (s *Studio) reportTo(ctx context.Context, status *relayStatus) func(error) {
	return func(problem error) {
		_ = s.look(ctx, func() error { // a host that has stopped has no status
			if next := (relayStatus{problem == nil, text(problem)}); next != *status {
				*status = next
				s.publish()
			}
			return nil
		})
	}
}
