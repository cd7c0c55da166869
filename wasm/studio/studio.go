// Package studio is the Studio's state and flow: projects, takes, training,
// the live view and the review of files. It knows the page only as a Browser,
// so it runs natively too. frontend/src/engine/bridge.ts documents its
// commands and the JSON that it sends.
package studio

import (
	"context"
	"sync"
	"time"

	"egolens/shared/room"
	"egolens/wasm/link"
	"egolens/wasm/shelf"
)

// retrySave is how often saving is tried again once it has failed.
const retrySave = 5 * time.Second

// Studio is one tab's Studio.
//
// One lock guards all its state. A method that takes a context may wait for
// long, and is called without the lock; any other needs it, unless it says
// otherwise. Work on a project runs under a context that ends when the project
// closes, so change never applies it to another.
type Studio struct {
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
	browser Browser
	link    *link.Link
	shelf   *shelf.Shelf

	mu         sync.Mutex
	changed    chan struct{} // closed and replaced with each new state
	connection link.Status
	projects   []listing
	desk       *desk
	source     *source
	explaining *string  // the label to explain, "" for the likeliest
	guestKey   room.Key // for the next room that this tab joins
	models     int      // how many have been in use
}

// Open starts the Studio on the project that was open last.
func Open(browser Browser, db shelf.DB, dial func() link.Conn) (*Studio, error) {
	kept, err := shelf.Open(db)
	if err != nil {
		return nil, err
	}
	s := &Studio{
		browser:    browser,
		link:       link.New(dial),
		shelf:      kept,
		changed:    make(chan struct{}),
		connection: link.Status{Phase: link.Connecting},
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	if err := s.change(s.ctx, s.resume); err != nil {
		s.Close()
		return nil, err
	}
	s.workers.Go(func() { s.keepConnected(s.ctx) })
	s.workers.Go(func() { s.keepSaving(s.ctx) })
	return s, nil
}

// Close ends all work and waits for it. It is called without the lock.
func (s *Studio) Close() {
	s.cancel()
	s.workers.Wait()
}

// change runs f under the lock and tells the page, unless ctx has ended.
func (s *Studio) change(ctx context.Context, f func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	err := f()
	s.publish()
	return err
}

// update is a change that cannot fail.
func (s *Studio) update(ctx context.Context, f func()) {
	_ = s.change(ctx, func() error { f(); return nil }) // an ended context leaves nothing to update
}

// look runs f under the lock, unless ctx has ended. The page hears of nothing.
func (s *Studio) look(ctx context.Context, f func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	return f()
}

// await waits until done, which runs under the lock, is true.
func (s *Studio) await(ctx context.Context, done func() bool) error {
	for {
		s.mu.Lock()
		ok, changed := done(), s.changed
		s.mu.Unlock()
		if ok {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Studio) publish() {
	if s.desk == nil {
		return
	}
	s.emit("state", s.state())
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Studio) keepConnected(ctx context.Context) {
	s.link.Run(ctx, func(status link.Status) {
		if status.Phase == link.Lost && status.Notice == "" {
			status.Notice = s.browser.Refusal(ctx)
		}
		s.update(ctx, func() { s.connection = status })
	})
}

func (s *Studio) keepSaving(ctx context.Context) {
	for sleep(ctx, retrySave) == nil {
		if unsaved, _ := s.shelf.Unsaved(); unsaved > 0 && s.shelf.Flush() == nil {
			s.update(ctx, func() {})
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// now is the seconds since 1970. Unlike a monotonic clock, it shows that a laptop has slept.
func now() float64 { return float64(time.Now().UnixMicro()) / 1e6 }

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
