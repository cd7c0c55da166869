package extract

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/gorilla/websocket"

	"egolens/shared/wire"
)

// linkLife is about how long a connection serves before it is replaced, which
// is how a replica that has just started gets its part of the work.
const linkLife = time.Minute

// serveLink carries calls over one connection. It returns nil once the
// connection has reached its age and has no call left.
func (r *Remote) serveLink(ctx context.Context, conn *websocket.Conn) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	context.AfterFunc(ctx, func() { conn.Close() })
	replies := make(chan wire.Message)
	r.group.Go(func() { fail(readLink(ctx, conn, replies)) })

	pending := map[uint32]*call{}
	defer func() {
		for _, c := range pending {
			c.reply <- nil
		}
	}()
	var lastID, credits uint32
	send := func(c *call) {
		lastID++
		c.request.ID, pending[lastID] = lastID, c
		if err := conn.WriteMessage(websocket.BinaryMessage, wire.Encode(&c.request)); err != nil {
			fail(err)
		}
	}
	answer := func(id uint32, reply wire.Message) {
		if c := pending[id]; c != nil {
			c.reply <- reply
			delete(pending, id)
		}
	}

	aged := time.After(linkLife/2 + rand.N(linkLife))
	for aged != nil || len(pending) > 0 {
		var calls [classes]chan *call // nil, and so never ready, without a credit
		if aged != nil && len(pending) < int(credits) {
			calls = r.calls
		}
		select {
		case c := <-calls[live]:
			send(c)
		case c := <-calls[bulk]:
			send(c)
		case reply := <-replies:
			switch reply := reply.(type) {
			case *wire.Status:
				credits = reply.Credits
				r.update(func(status *wire.Status) { *status = *reply })
			case *wire.Result:
				answer(reply.ID, reply)
			case *wire.Failure:
				answer(reply.ID, reply)
			}
		case <-aged:
			aged = nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// readLink passes messages on until the connection breaks or falls silent.
func readLink(ctx context.Context, conn *websocket.Conn, replies chan<- wire.Message) error {
	conn.SetReadLimit(wire.MaxMessage)
	heard := func() error { return conn.SetReadDeadline(time.Now().Add(wire.Silence)) }
	pong := conn.PingHandler()
	conn.SetPingHandler(func(data string) error {
		if err := heard(); err != nil {
			return err
		}
		return pong(data)
	})
	for {
		if err := heard(); err != nil {
			return err
		}
		_, data, err := conn.ReadMessage()
		if err != nil {
			return err
		}
		reply, err := wire.Decode(data)
		if err != nil {
			return err
		}
		select {
		case replies <- reply:
		case <-ctx.Done():
			return nil
		}
	}
}
