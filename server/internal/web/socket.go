package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"egolens/server/internal/extract"
	"egolens/server/internal/media/vision"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// credits is how many requests of one connection may be under way. Four hide
// the network's round trip; more would only lengthen the queue.
const credits = 4

// compactFlowSide is enough for a flow picture that is only looked at, as it has no fine detail.
const compactFlowSide = 64

var errTooLarge = fmt.Errorf("the message is larger than %d KiB; send frames of about 448 pixels a side", wire.MaxMessage>>10)

// socket is one client's connection to the extractor.
type socket struct {
	conn    *websocket.Conn
	client  *extract.Client
	metrics *metrics
	vet     func(feature.Spec) error // nil allows every spec
	writing sync.Mutex               // gorilla allows one writer
}

// serveSocket answers requests until the client leaves or ctx ends.
func serveSocket(ctx context.Context, conn *websocket.Conn, shared *extract.Shared, m *metrics, vet func(feature.Spec) error) {
	s := &socket{conn: conn, client: shared.Join(), metrics: m, vet: vet}
	defer s.client.Leave()
	var group sync.WaitGroup
	defer group.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { conn.Close() })

	// A client that sends without a credit is simply not read until it has one.
	spent := make(chan struct{}, credits)
	changed := s.sendStatus(shared)
	group.Go(func() {
		for pings := time.Tick(wire.Heartbeat); ; {
			select {
			case <-changed:
				changed = s.sendStatus(shared)
			case <-pings:
				_ = conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(wire.Silence)) // the reader notices a dead peer
				// A page cannot see pings, and would take a long queue for a dead connection.
				if len(spent) > 0 {
					changed = s.sendStatus(shared)
				}
			case <-ctx.Done():
				return
			}
		}
	})

	for {
		data, err := s.read()
		if err != nil {
			return
		}
		select {
		case spent <- struct{}{}:
		case <-ctx.Done():
			return
		}
		group.Go(func() {
			// When ctx ends, the client must see a lost connection and send again, not a failure.
			if reply := s.answer(ctx, data); ctx.Err() == nil {
				s.send(reply)
			}
			<-spent
		})
	}
}

// read returns the next message, or the start of one that is too large.
func (s *socket) read() ([]byte, error) {
	heard := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(wire.Silence)) }
	s.conn.SetPongHandler(heard)
	if err := heard(""); err != nil {
		return nil, err
	}
	_, message, err := s.conn.NextReader()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(message, wire.MaxMessage+1))
}

func (s *socket) answer(ctx context.Context, data []byte) wire.Message {
	request, err := decodeRequest(data)
	if err == nil && s.vet != nil {
		err = s.vet(request.Spec)
	}
	var result *wire.Result
	if err == nil {
		done := s.metrics.begin(request)
		result, err = s.extract(ctx, request)
		done()
	}
	if err != nil {
		s.metrics.failures.Inc()
		return &wire.Failure{ID: wire.RequestID(data), Reason: err.Error(), Missing: wire.MissingTower(err)}
	}
	return result
}

// extract makes a reply compact here, so that a replica behind this server does not do so first.
func (s *socket) extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	whole := *request
	whole.Compact = false
	result, err := s.client.Extract(ctx, &whole)
	if err != nil {
		return nil, err
	}
	if result.Compact = request.Compact; request.Compact && result.Flow != nil {
		small, err := vision.DecodeFrame(result.Flow, compactFlowSide)
		if err != nil {
			return nil, err
		}
		if result.Flow, err = vision.Encode(small); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func decodeRequest(data []byte) (*wire.Request, error) {
	if len(data) > wire.MaxMessage {
		return nil, errTooLarge
	}
	message, err := wire.Decode(data)
	if err != nil {
		return nil, err
	}
	request, ok := message.(*wire.Request)
	if !ok {
		return nil, errors.New("the message is not a request; an extractor takes nothing else")
	}
	return request, nil
}

func (s *socket) sendStatus(shared *extract.Shared) (changed <-chan struct{}) {
	status, changed := shared.Status()
	status.Credits = credits
	s.send(&status)
	return changed
}

// send writes a message, or closes the connection, which ends the read loop.
func (s *socket) send(message wire.Message) {
	data := wire.Encode(message)
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.conn.SetWriteDeadline(time.Now().Add(wire.Silence)) != nil || s.conn.WriteMessage(websocket.BinaryMessage, data) != nil {
		s.conn.Close()
	}
}
