package relay

import (
	"context"
	"sync"
	"time"

	"egolens/shared/room"
)

// host is one connection of a room's host.
type host struct {
	conn room.Conn
	gone chan struct{}

	mu       sync.Mutex
	lastCall int
	answers  map[int]chan []byte
}

// Serve reads a host's connection until it ends, falls silent or breaks the protocol, and closes it.
func (r *Relay) Serve(conn room.Conn) {
	h := &host{conn: conn, gone: make(chan struct{}), answers: map[int]chan []byte{}}
	defer conn.Close()
	defer close(h.gone)
	defer r.hostLeft(h)
	watchdog := time.AfterFunc(room.Patience, conn.Close)
	defer watchdog.Stop()

	conn.Send(room.Pack(room.Envelope{}, nil))
	for {
		message, err := conn.Receive()
		if err != nil {
			return
		}
		watchdog.Reset(room.Patience)
		envelope, answer, err := room.Unpack[room.Envelope](message)
		if err == nil && envelope.Door != nil {
			err = r.setDoor(h, envelope.Key, *envelope.Door)
		}
		switch {
		case err != nil:
			conn.Send(room.Pack(room.Envelope{Refusal: err.Error()}, nil))
			return
		case envelope.Door != nil:
			conn.Send(room.Pack(room.Envelope{Closed: envelope.Door.Closed}, nil))
		default:
			if waiting := h.settle(envelope.Call); waiting != nil {
				waiting <- answer
			}
		}
	}
}

// ask passes a call on, and waits for its answer.
func (h *host) ask(ctx context.Context, guest room.GuestID, call []byte) ([]byte, error) {
	answered := make(chan []byte, 1)
	h.mu.Lock()
	h.lastCall++
	number := h.lastCall
	h.answers[number] = answered
	h.mu.Unlock()
	defer h.settle(number)

	h.conn.Send(room.Pack(room.Envelope{Call: number, Guest: guest}, call))
	select {
	case answer := <-answered:
		if len(answer) > 0 {
			return answer, nil
		}
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-h.gone:
	case <-time.After(room.Patience):
	}
	return nil, room.ErrAway
}

// settle returns, once, where a call's answer is awaited.
func (h *host) settle(call int) chan<- []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer delete(h.answers, call)
	return h.answers[call]
}
