package link

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// Why a request may get no reply.
var (
	ErrNoCredit = errors.New("no connection to the extractor had a credit")
	ErrLost     = errors.New("the connection to the extractor broke")
)

// Dropped reports whether err is ErrNoCredit or ErrLost.
func Dropped(err error) bool { return errors.Is(err, ErrNoCredit) || errors.Is(err, ErrLost) }

// Forever is a patience that never runs out.
const Forever = 100 * 365 * 24 * time.Hour

// Extract returns the reply to a page's request. A live one never waits, and may
// be Dropped. Any other waits for a credit, and is sent again after a lost connection.
func (l *Link) Extract(ctx context.Context, request wire.Request) (*wire.Result, error) {
	if request.Live {
		return l.Once(ctx, request, 0)
	}
	for {
		if result, err := l.Once(ctx, request, Forever); !Dropped(err) {
			return result, err
		}
	}
}

// Once sends a request, whose ID it chooses, and returns its reply. It waits for a credit with some patience.
func (l *Link) Once(ctx context.Context, request wire.Request, patience time.Duration) (*wire.Result, error) {
	if size := len(request.First) + len(request.Second); size > wire.MaxMessage-1024 {
		return nil, fmt.Errorf("a pair of frames has %d bytes, more than the server takes; record it again", size)
	}
	if request.Phrase != "" { // one of any length would not fit a message
		if err := feature.CheckPhrase(request.Phrase); err != nil {
			return nil, err
		}
	}
	conn, replies, err := l.await(ctx, &request, patience)
	if err != nil {
		return nil, err
	}
	conn.Send(wire.Encode(&request))
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case reply := <-replies:
		switch reply := reply.(type) {
		case *wire.Result:
			if len(reply.Vector) != request.Spec.Len() {
				return nil, fmt.Errorf("the extractor sent %d values for %s, not %d; reload the page, or use replicas of this version", len(reply.Vector), request.Spec, request.Spec.Len())
			}
			return reply, nil
		case *wire.Failure:
			return nil, reply
		}
		return nil, ErrLost
	}
}

// await waits for a credit, and spends it.
func (l *Link) await(ctx context.Context, request *wire.Request, patience time.Duration) (Conn, <-chan wire.Message, error) {
	giveUp := time.NewTimer(patience)
	defer giveUp.Stop()
	if !request.Urgent() {
		select {
		case l.front <- struct{}{}:
			defer func() { <-l.front }()
		case <-giveUp.C:
			return nil, nil, ErrNoCredit
		case <-ctx.Done():
		}
	}
	for ctx.Err() == nil {
		conn, replies, freed := l.spend(request)
		if conn != nil {
			return conn, replies, nil
		}
		select {
		case <-freed:
		case <-giveUp.C:
			return nil, nil, ErrNoCredit
		case <-ctx.Done():
		}
	}
	return nil, nil, ctx.Err()
}

// spend gives a request a credit and an ID, and returns where to send it and where
// its reply will arrive. Without a credit it returns only when to try again.
func (l *Link) spend(request *wire.Request) (_ Conn, replies chan wire.Message, freed <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var granted, spent int
	for _, c := range l.open {
		granted, spent = granted+c.credits, spent+min(len(c.pending), c.credits)
	}
	if !request.Urgent() && granted > 1 {
		granted-- // bulk work leaves one for a camera or a phrase
	}
	if spent >= granted {
		return nil, nil, l.freed
	}
	c := slices.MaxFunc(l.open, func(a, b *connection) int { return a.credits - len(a.pending) - (b.credits - len(b.pending)) })
	if len(c.pending) == 0 {
		c.watchdog.Reset(wire.Silence)
	}
	if spent == 0 {
		l.meter.resume()
	}
	l.lastID++
	request.ID, replies = l.lastID, make(chan wire.Message, 1)
	c.pending[request.ID] = call{request.Spec, replies}
	return c.Conn, replies, nil
}
