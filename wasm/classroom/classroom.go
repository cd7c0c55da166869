// Package classroom joins a Studio to other devices: as a teacher's Room, as a
// pupil's Member of one, or as the Studio that a Phone lends its camera to.
// shared/room is the protocol between them.
//
// A room is a project of its own in the teacher's browser, and in each pupil's.
// Its records lie beside the project's, and no project file holds them.
package classroom

import (
	"context"
	"encoding/json"
	"fmt"

	"egolens/shared/recipes"
	"egolens/shared/room"
	"egolens/wasm/clock"
	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

// The keys of the records.
const (
	roomKey   = "room.json" // the teacher's side
	memberKey = "seat.json" // a pupil's
	modelKey  = "class-model"
)

// version is that of the records' formats.
const version = 2

// pollSeconds is the time between a pupil's visits while nothing is on its way.
const pollSeconds = 2

// Project is all that a room needs of the Studio: the open project that it lives
// in. None of its changes is a step that the user can undo.
type Project interface {
	Project() project.Project
	Folder() storage.Folder
	// Apply stores a teaching with some records. Forget also erases the undo
	// history, and Expunge the models and scores as well.
	Apply(next project.Teaching, records project.Records)
	Forget(next project.Teaching, records project.Records)
	Expunge(next project.Teaching, records project.Records)
	// Import has a model's record answer, or with nil the project's own model.
	Import(record []byte) error
	// SetRecipe reads the takes again with another recipe.
	SetRecipe(ctx context.Context, recipe recipes.Recipe) error
}

// Network is the browser's part.
type Network interface {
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

// readRecord fills in a value, and reports whether the folder has such a record.
func readRecord(folder storage.Folder, key string, value any) (found bool, err error) {
	record, err := folder.Read(key)
	if record == nil || err != nil {
		return false, err
	}
	var head versioned
	if json.Unmarshal(record, &head) == nil && head.Version > version {
		return false, fmt.Errorf("a newer egolens saved this room (format %d, not %d); open it with that version", head.Version, version)
	}
	if err := json.Unmarshal(record, value); err != nil {
		return false, fmt.Errorf("the room's record is damaged (%w); delete its project", err)
	}
	return true, nil
}

// recordOf returns a change that stores one value.
func recordOf(key string, value any) project.Records {
	record, _ := json.Marshal(value) // fails only for numbers that are not finite, and these came from JSON
	return project.Records{key: record}
}

// expiry is when a code that is made now stops working.
func expiry() float64 { return clock.Now() + room.Lifetime.Seconds() }

// Hosted is what other devices call into.
type Hosted struct {
	Code room.Code `json:"code"`
	// Online says that the server has the code. If not, Problem says why, once a try has failed.
	Online  bool   `json:"online"`
	Problem string `json:"problem"`
}

// report returns a room.Host's Report, which keeps h up to date for as long as ctx lasts.
func (h *Hosted) report(ctx context.Context, m *monitor.Monitor) func(error) {
	return func(problem error) {
		m.Run(ctx, func() {
			if next := (Hosted{h.Code, problem == nil, outcome.Problem(problem)}); next != *h {
				*h = next
				m.Publish()
			}
		})
	}
}
