package room

import (
	"context"
	"errors"
	"sync"
	"time"
)

const redial = time.Second

var errLost = errors.New("the server is not answering, so no other device can reach this Studio; it reconnects by itself")

// Host keeps a room open on the relay. Set its fields before its first use.
type Host struct {
	Key Key
	// Dial connects to the relay. The Conn reports a failure through Receive.
	Dial func() Conn
	// Answer is called in a goroutine for each call, and its context ends with the connection.
	// With no answer the guest gets ErrAway.
	Answer func(ctx context.Context, guest GuestID, call []byte) []byte
	// Report hears each time that the relay has the room, with nil, or why it has not.
	Report func(problem error)

	mu   sync.Mutex
	door Door
	conn Conn
}

// SetDoor tells the relay who is admitted, before any answer that follows.
func (h *Host) SetDoor(door Door) {
	h.mu.Lock()
	h.door = door
	h.mu.Unlock()
	h.sendDoor()
}

func (h *Host) sendDoor() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.conn != nil {
		h.conn.Send(Pack(Envelope{Key: h.Key, Door: &h.door}, nil))
	}
}

// Run answers calls, connecting as often as it must, until ctx ends or the relay knows that the door is closed.
func (h *Host) Run(ctx context.Context) {
	for {
		err := h.serve(ctx)
		if err == nil || ctx.Err() != nil {
			return
		}
		h.Report(err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(redial):
		}
	}
}

// serve reads one connection. The relay speaks first, as a browser's socket drops what is sent before it opens.
func (h *Host) serve(ctx context.Context) error {
	var work sync.WaitGroup
	defer work.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	conn := h.Dial()
	context.AfterFunc(ctx, conn.Close)
	// After a laptop has slept, a dead connection can look open for minutes.
	watchdog := time.AfterFunc(Patience, cancel)
	defer watchdog.Stop()

	if _, err := conn.Receive(); err != nil {
		return errLost
	}
	h.mu.Lock()
	h.conn = conn
	h.mu.Unlock()
	work.Go(func() {
		for beats := time.Tick(Heartbeat); ctx.Err() == nil; {
			h.sendDoor()
			select {
			case <-beats:
			case <-ctx.Done():
			}
		}
	})
	for {
		message, err := conn.Receive()
		if err != nil {
			return errLost
		}
		watchdog.Reset(Patience)
		switch envelope, call, err := Unpack[Envelope](message); {
		case err != nil:
			return err
		case envelope.Refusal != "":
			return errors.New(envelope.Refusal)
		case envelope.Closed:
			return nil
		case envelope.Call == 0:
			h.Report(nil)
		default:
			work.Go(func() {
				if answer := h.Answer(ctx, envelope.Guest, call); ctx.Err() == nil {
					conn.Send(Pack(Envelope{Call: envelope.Call}, answer))
				}
			})
		}
	}
}
