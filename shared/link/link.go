// Package link is the client of the wire protocol, for a page and for a server
// that has replicas. It spends the credits of one or more connections to an extractor.
package link

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// Conn carries whole messages. Send is safe for concurrent use, and Close makes a waiting Receive fail.
type Conn interface {
	Send(message []byte)
	Receive() ([]byte, error)
	Close()
}

// Link sends each request on whichever connection has the most credits left. It is safe for concurrent use.
type Link struct {
	// front is held by the bulk request that is next to get a credit. A channel serves
	// its senders in order, so no sample of a file is overtaken again and again.
	front chan struct{}

	mu     sync.Mutex
	open   []*connection // those that have been granted credits, and take requests
	lastID uint32
	meter  meter
	freed  chan struct{} // closed and replaced when a credit may have come free
}

// connection is a Conn that is being served. The link's lock guards its fields.
type connection struct {
	Conn
	credits int
	pending map[uint32]call
	retired bool
	// watchdog closes a connection that owes replies and says nothing. After a
	// laptop has slept, a dead one can look open for minutes.
	watchdog *time.Timer
}

// call is a request that awaits its reply. A connection that breaks closes replies.
type call struct {
	spec    feature.Spec
	replies chan wire.Message
}

// New returns a link that has no connection yet.
func New() *Link { return &Link{front: make(chan struct{}, 1), freed: make(chan struct{})} }

// Serve sends requests on a connection and reads their replies, until it breaks
// or ctx ends. It tells changed of each new status, and of each change in Slowness.
//
// With a life above 0, the connection takes no more requests after that time, and
// Serve returns nil once it owes no reply.
func (l *Link) Serve(ctx context.Context, conn Conn, life time.Duration, changed func(wire.Status, *Slowness)) error {
	c := &connection{Conn: conn, pending: map[uint32]call{}, watchdog: time.AfterFunc(wire.Silence, conn.Close)}
	defer conn.Close()
	defer context.AfterFunc(ctx, conn.Close)()
	if life > 0 {
		defer time.AfterFunc(life, func() { l.update(c, func() { c.retired = true }) }).Stop()
	}
	err := l.read(c, changed)
	l.update(c, func() {
		if c.retired && len(c.pending) == 0 {
			err = nil
		}
		for _, waiting := range c.pending {
			close(waiting.replies)
		}
		c.pending, c.retired, l.meter = nil, true, meter{}
	})
	return err
}

func (l *Link) read(c *connection, changed func(wire.Status, *Slowness)) error {
	var status *wire.Status
	var slow *Slowness
	for {
		data, err := c.Receive()
		if err != nil {
			return fmt.Errorf("%w: %w", ErrLost, err)
		}
		message, err := wire.Decode(data)
		if err != nil {
			return err
		}
		switch m := message.(type) {
		case *wire.Status:
			l.update(c, func() { c.credits = int(m.Credits) })
			if status == nil || m.Credits != status.Credits || m.Notice != status.Notice || !maps.Equal(m.Devices, status.Devices) || !maps.Equal(m.Downloads, status.Downloads) {
				status = m
				changed(*status, slow)
			}
		case *wire.Result:
			if now := l.settle(c, m.ID, m); now != slow && status != nil {
				slow = now
				changed(*status, slow)
			}
		case *wire.Failure:
			if m.ID == 0 {
				return m
			}
			l.settle(c, m.ID, m)
		}
	}
}

// update changes a connection's credits or their use, and wakes those who wait for one.
func (l *Link) update(c *connection, change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	if l.open = slices.DeleteFunc(l.open, func(other *connection) bool { return other == c }); !c.retired && c.credits > 0 {
		l.open = append(l.open, c)
	}
	close(l.freed)
	l.freed = make(chan struct{})
	switch {
	case len(c.pending) > 0:
		c.watchdog.Reset(wire.Silence)
	case c.retired:
		c.watchdog.Reset(0) // which closes it
	default:
		c.watchdog.Stop()
	}
}

// settle hands a reply to its request, and returns how slow the extractor is known to be.
func (l *Link) settle(c *connection, id uint32, reply wire.Message) (slow *Slowness) {
	l.update(c, func() {
		if waiting, ok := c.pending[id]; ok {
			waiting.replies <- reply
			delete(c.pending, id)
			l.meter.count(waiting.spec)
		}
		slow = l.meter.slow
	})
	return slow
}

// Connected reports whether some connection takes requests.
func (l *Link) Connected() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.open) > 0
}
