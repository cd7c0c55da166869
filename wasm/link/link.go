// Package link is the Studio's side of the wire protocol. It keeps a
// connection to the extractor alive and spends its credits.
package link

import (
	"context"
	"sync"
	"time"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 2 * time.Second
	// silence is how long a connection may owe replies and say nothing. After
	// a laptop has slept, a dead connection can look open for minutes.
	silence = 30 * time.Second
)

// Conn carries whole messages. Close makes a waiting Receive fail.
type Conn interface {
	Send(message []byte)
	Receive() ([]byte, error)
	Close()
}

// Phase is how a link stands.
type Phase string

// The phases.
const (
	Connecting Phase = "connecting"
	Open       Phase = "open"
	Lost       Phase = "lost"
)

// Status is what the page shows of a link.
type Status struct {
	Phase Phase `json:"status"`
	// Devices says what each backbone that has loaded runs on, such as "CPU (int8)".
	Devices map[string]string `json:"devices,omitempty"`
	// Notice says what the server is waiting for, such as a download, or why it refuses.
	Notice string `json:"notice"`
	// Slow is not nil while the extractor cannot keep up with a camera.
	Slow *Slowness `json:"slow"`
}

// Link sends requests to an extractor. It is safe for concurrent use.
type Link struct {
	dial func() Conn
	// front is held by the request that is next to get a credit. A channel serves
	// its senders in order, so no sample of a file is overtaken again and again.
	front chan struct{}

	mu       sync.Mutex
	conn     Conn // nil until the extractor has granted credits
	credits  int
	lastID   uint32
	pending  map[uint32]call
	meter    meter
	watchdog *time.Timer
	freed    chan struct{} // closed and replaced when a credit may have come free
}

// call is a request that awaits its reply.
type call struct {
	spec    feature.Spec
	replies chan wire.Message
}

// New returns a link that connects once it runs. A Conn from dial reports a
// failure to connect through Receive.
func New(dial func() Conn) *Link {
	return &Link{dial: dial, front: make(chan struct{}, 1), pending: map[uint32]call{}, freed: make(chan struct{})}
}

// Run keeps the link connected until ctx ends, and reports each change of status.
func (l *Link) Run(ctx context.Context, report func(Status)) {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		opened, notice := l.serve(ctx, report)
		if opened {
			wait = firstRetry
		}
		report(Status{Phase: Lost, Notice: notice})
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// serve reads one connection to its end. The notice is the cause, if one is known.
func (l *Link) serve(ctx context.Context, report func(Status)) (opened bool, notice string) {
	conn := l.dial()
	defer l.drop()
	defer conn.Close()
	defer context.AfterFunc(ctx, conn.Close)()
	watchdog := time.AfterFunc(silence, conn.Close)
	defer watchdog.Stop()

	var status Status
	for {
		data, err := conn.Receive()
		if err != nil {
			return opened, notice
		}
		message, err := wire.Decode(data)
		if err != nil {
			return false, err.Error()
		}
		switch m := message.(type) {
		case *wire.Status:
			opened = true
			l.update(func() { l.conn, l.watchdog, l.credits = conn, watchdog, int(m.Credits) })
			status = Status{Open, m.Devices, m.Notice, status.Slow}
			report(status)
		case *wire.Result:
			if slow := l.settle(m.ID, m); slow != status.Slow {
				status.Slow = slow
				report(status)
			}
		case *wire.Failure:
			if m.ID == 0 {
				return false, m.Reason
			}
			l.settle(m.ID, m)
		}
	}
}

// update changes the credits or their use, and wakes those who wait for one.
func (l *Link) update(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	close(l.freed)
	l.freed = make(chan struct{})
	switch {
	case l.conn == nil:
	case len(l.pending) == 0:
		l.watchdog.Stop()
	default:
		l.watchdog.Reset(silence)
	}
}

// settle hands a reply to its request, and returns how slow the extractor is known to be.
func (l *Link) settle(id uint32, reply wire.Message) (slow *Slowness) {
	l.update(func() {
		if waiting, ok := l.pending[id]; ok {
			waiting.replies <- reply
			delete(l.pending, id)
			l.meter.count(waiting.spec)
		}
		slow = l.meter.slow
	})
	return slow
}

// Connected reports whether a request can be sent now.
func (l *Link) Connected() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conn != nil
}

func (l *Link) drop() {
	l.update(func() {
		for _, waiting := range l.pending {
			close(waiting.replies)
		}
		clear(l.pending)
		l.conn, l.meter = nil, meter{}
	})
}
