// Package studio joins the parts of the Studio, and gives the page their
// commands and their state. It knows the page only as a Browser, so it runs
// natively too. Package monitor says how the parts take turns.
package studio

import (
	"context"
	"encoding/json"

	"egolens/shared/link"
	"egolens/shared/room"
	"egolens/wasm/classroom"
	"egolens/wasm/clock"
	"egolens/wasm/figure"
	"egolens/wasm/job"
	"egolens/wasm/media"
	"egolens/wasm/monitor"
	"egolens/wasm/projects"
	"egolens/wasm/storage"
)

// retrySave is the seconds after which saving is tried again once it has failed.
const retrySave = 5

// Browser is what the Studio needs of the page around it.
type Browser interface {
	// Camera is the webcam that the page has opened.
	media.Camera
	media.Files
	figure.Screen
	classroom.Network
	// Emit sends the page a "state", a "live" answer or a "notice", as JSON. It does not wait.
	Emit(event string, value []byte)
	// Refusal asks the server why it refuses the socket. It returns "" if it gives no reason.
	Refusal(ctx context.Context) string
}

// Studio is one tab's Studio.
type Studio struct {
	monitor   *monitor.Monitor
	browser   Browser
	link      *link.Link
	storage   *storage.Storage
	projects  *projects.List
	jobs      *job.List
	farewells *classroom.Farewells

	connection link.Status
	// open holds, by ID, the project that is shown and each that has a room.
	open     map[string]*openProject
	session  *session
	input    input
	guestKey room.Key // for the next room that this tab joins
	erasures int
}

// Open starts the Studio on the project that was open last.
func Open(browser Browser, db storage.DB, dial func() link.Conn) (*Studio, error) {
	s := &Studio{browser: browser, link: link.New(), connection: link.Status{Phase: link.Connecting}, open: map[string]*openProject{}}
	s.monitor = monitor.New(s.showState)
	s.jobs = job.NewList(s.monitor)
	ctx := s.monitor.Context()
	if err := s.monitor.Change(ctx, func() (err error) {
		if s.storage, err = storage.Open(db); err != nil {
			return err
		}
		if s.projects, err = projects.Read(s.storage); err != nil {
			return err
		}
		s.farewells = classroom.OpenFarewells(s.monitor, browser, s.storage.Settings())
		return s.resume()
	}); err != nil {
		s.Close()
		return nil, err
	}
	s.monitor.Go(func() { s.keepConnected(ctx, dial) })
	s.monitor.Go(func() { s.keepSaving(ctx) })
	return s, nil
}

// Close ends all work and waits for it. It is called outside a turn.
func (s *Studio) Close() { s.monitor.Close() }

func (s *Studio) keepConnected(ctx context.Context, dial func() link.Conn) {
	s.link.Keep(ctx, dial, func(status link.Status) {
		if status.Phase == link.Lost && status.Notice == "" {
			status.Notice = s.browser.Refusal(ctx)
		}
		s.monitor.Update(ctx, func() {
			s.connection = status
			for _, p := range s.open {
				p.phrases.Nudge()
			}
		})
	})
}

func (s *Studio) keepSaving(ctx context.Context) {
	for clock.Sleep(ctx, retrySave) == nil {
		if unsaved, _ := s.storage.Unsaved(); unsaved > 0 && s.storage.Flush() == nil {
			s.monitor.Run(ctx, s.monitor.Publish)
		}
	}
}

func (s *Studio) emit(event string, value any) {
	text, err := json.Marshal(value)
	if err != nil {
		s.warn(err)
		return
	}
	s.browser.Emit(event, text)
}

// warn tells of a failure that no command is waiting for.
func (s *Studio) warn(err error) { s.emit("notice", err.Error()) }
