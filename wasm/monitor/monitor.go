// Package monitor lets the parts of the Studio take turns, so that the page is
// never shown a state in which one has changed and another has yet to follow.
//
// Every part keeps one rule. A method that takes a context may wait for long. It
// is called outside a turn, and takes turns of its own to touch its part's state.
// Any other method, and any constructor, is called within a turn and never waits
// for the server or the user.
package monitor

import (
	"context"
	"sync"

	"egolens/wasm/clock"
)

// Monitor gives one turn at a time, and owns the Studio's goroutines.
type Monitor struct {
	// Pause is shared by the computations that run outside a turn.
	Pause clock.Pause

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
	show    func()

	mu      sync.Mutex
	changed chan struct{} // closed and replaced by Publish
}

// New returns a monitor that calls show, within a turn, after each change.
func New(show func()) *Monitor {
	m := &Monitor{show: show, changed: make(chan struct{})}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	return m
}

// Context lasts until Stop.
func (m *Monitor) Context() context.Context { return m.ctx }

// Go starts a goroutine, which must end with Context.
func (m *Monitor) Go(work func()) { m.workers.Go(work) }

// Stop tells all work to end.
func (m *Monitor) Stop() { m.cancel() }

// Close stops all work and waits for it. It is called outside a turn.
func (m *Monitor) Close() {
	m.Stop()
	m.workers.Wait()
}

// Try runs f in a turn, unless ctx has ended. If f changes what the page shows, it must Publish.
func (m *Monitor) Try(ctx context.Context, f func() error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	return f()
}

// Run is Try for work that cannot fail. It reports whether f ran.
func (m *Monitor) Run(ctx context.Context, f func()) bool {
	return m.Try(ctx, func() error { f(); return nil }) == nil
}

// Change is Try followed by Publish.
func (m *Monitor) Change(ctx context.Context, f func() error) error {
	return m.Try(ctx, func() error {
		defer m.Publish()
		return f()
	})
}

// Update is Run followed by Publish.
func (m *Monitor) Update(ctx context.Context, f func()) {
	m.Run(ctx, func() {
		f()
		m.Publish()
	})
}

// Publish shows the page the new state, and has Await look again. It is called within a turn.
func (m *Monitor) Publish() {
	m.show()
	close(m.changed)
	m.changed = make(chan struct{})
}

// Await waits until done is true. It asks, in a turn, now and after each Publish.
func (m *Monitor) Await(ctx context.Context, done func() bool) error {
	for {
		var ok bool
		var changed chan struct{}
		if !m.Run(ctx, func() { ok, changed = done(), m.changed }) {
			return ctx.Err()
		}
		if ok {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// Until returns a context that ends soon after obsolete, which is as for Await, becomes true.
func (m *Monitor) Until(ctx context.Context, obsolete func() bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	m.Go(func() {
		defer cancel()
		_ = m.Await(ctx, obsolete) // fails only if the context has ended anyway
	})
	return ctx, cancel
}
