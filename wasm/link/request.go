package link

import (
	"context"
	"errors"
	"fmt"

	"egolens/shared/wire"
)

// ErrDropped says that a live request met no credit, or lost its connection.
var ErrDropped = errors.New("the sample was dropped")

// Extract returns the reply to a request, whose ID it chooses. A live request
// never waits, and may fail with ErrDropped. Any other waits for a credit, and
// is sent again after a lost connection.
func (l *Link) Extract(ctx context.Context, request wire.Request) (*wire.Result, error) {
	if size := len(request.First) + len(request.Second); size > wire.MaxMessage-1024 {
		return nil, fmt.Errorf("a pair of frames has %d bytes, more than the server takes; record it again", size)
	}
	for {
		replies, err := l.spend(ctx, request)
		if err != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case reply := <-replies:
			switch reply := reply.(type) {
			case *wire.Result:
				return checked(reply, request)
			case *wire.Failure:
				return nil, reply
			}
			if request.Live {
				return nil, ErrDropped
			}
		}
	}
}

// spend sends a request on a credit, and returns where its reply will arrive.
func (l *Link) spend(ctx context.Context, request wire.Request) (<-chan wire.Message, error) {
	if !request.Live {
		select {
		case l.front <- struct{}{}:
			defer func() { <-l.front }()
		case <-ctx.Done():
		}
	}
	for ctx.Err() == nil {
		replies, freed := l.send(request)
		switch {
		case replies != nil:
			return replies, nil
		case request.Live:
			return nil, ErrDropped
		}
		select {
		case <-freed:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// send returns either where the reply will arrive, or when to try again.
func (l *Link) send(request wire.Request) (replies chan wire.Message, freed <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	credits := l.credits
	if !request.Live && credits > 1 {
		credits-- // a file leaves one for the camera
	}
	if l.conn == nil || len(l.pending) >= credits {
		return nil, l.freed
	}
	if len(l.pending) == 0 {
		l.watchdog.Reset(silence)
		l.meter.resume()
	}
	l.lastID++
	request.ID = l.lastID
	replies = make(chan wire.Message, 1)
	l.pending[request.ID] = call{request.Spec, replies}
	l.conn.Send(wire.Encode(&request))
	return replies, nil
}

func checked(result *wire.Result, request wire.Request) (*wire.Result, error) {
	if len(result.Vector) != request.Spec.Len() {
		return nil, fmt.Errorf("the server sent %d values for %s, not %d; reload the page", len(result.Vector), request.Spec, request.Spec.Len())
	}
	return result, nil
}
