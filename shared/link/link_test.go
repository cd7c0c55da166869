package link_test

import (
	"context"
	"io"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/wire"
)

var spec = feature.Spec{Backbone: "vgg16", Layer: feature.Mean, Streams: feature.Appearance}

// pipe is a connection whose far end the test plays.
type pipe struct {
	sent, replies chan []byte
	closed        chan struct{}
	once          sync.Once
}

func newPipe() *pipe {
	return &pipe{sent: make(chan []byte, 10), replies: make(chan []byte), closed: make(chan struct{})}
}

func (p *pipe) Send(message []byte) { p.sent <- message }
func (p *pipe) Close()              { p.once.Do(func() { close(p.closed) }) }

func (p *pipe) Receive() ([]byte, error) {
	select {
	case message := <-p.replies:
		return message, nil
	case <-p.closed:
		return nil, io.EOF
	}
}

func (p *pipe) say(message wire.Message) {
	p.replies <- wire.Encode(message)
	synctest.Wait()
}

func (p *pipe) request(t *testing.T) *wire.Request {
	t.Helper()
	message, err := wire.Decode(<-p.sent)
	require.NoError(t, err)
	return message.(*wire.Request)
}

// connect returns a running link, and a function that accepts its next connection with three credits.
func connect(t *testing.T) (*link.Link, func() *pipe) {
	dialled := make(chan *pipe, 100)
	l := link.New()
	go l.Keep(t.Context(), func() link.Conn {
		p := newPipe()
		dialled <- p
		return p
	}, func(link.Status) {})
	return l, func() *pipe {
		p := <-dialled
		p.say(&wire.Status{Credits: 3})
		return p
	}
}

func extract(ctx context.Context, l *link.Link, request wire.Request) <-chan error {
	done := make(chan error, 1)
	go func() {
		request.Spec = spec
		_, err := l.Extract(ctx, request)
		done <- err
	}()
	synctest.Wait()
	return done
}

func result(request *wire.Request) *wire.Result {
	return &wire.Result{ID: request.ID, Vector: make([]float32, spec.Len())}
}

func TestFilesWaitForCreditsAndLeaveOneForTheCamera(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, accept := connect(t)
		p := accept()
		cancelled, cancel := context.WithCancel(t.Context())
		extract(cancelled, l, wire.Request{})
		extract(t.Context(), l, wire.Request{})
		extract(t.Context(), l, wire.Request{})
		cancel()
		synctest.Wait()
		require.Len(t, p.sent, 2, "a cancelled request holds its credit until it is answered")

		live := extract(t.Context(), l, wire.Request{Live: true})
		require.ErrorIs(t, <-extract(t.Context(), l, wire.Request{Live: true}), link.ErrNoCredit)
		first, _, third := p.request(t), p.request(t), p.request(t)
		p.say(result(third))
		require.NoError(t, <-live)
		require.Empty(t, p.sent)
		p.say(result(first))
		require.Len(t, p.sent, 1)
	})
}

func TestOnlyFilesAreSentAgainAfterASilentConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, accept := connect(t)
		p := accept()
		time.Sleep(time.Hour)
		file, live := extract(t.Context(), l, wire.Request{First: []byte("a")}), extract(t.Context(), l, wire.Request{Live: true})
		require.Len(t, p.sent, 2, "an idle connection stays")

		p = accept()
		require.ErrorIs(t, <-live, link.ErrLost)
		again := p.request(t)
		require.Equal(t, "a", string(again.First))
		p.say(result(again))
		require.NoError(t, <-file)
	})
}

func TestOneBadRequestOrReplyStopsNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, accept := connect(t)
		p := accept()
		require.ErrorContains(t, <-extract(t.Context(), l, wire.Request{First: make([]byte, wire.MaxMessage)}), "more than the server takes")

		done := extract(t.Context(), l, wire.Request{})
		p.say(&wire.Failure{ID: p.request(t).ID, Reason: "no JPEG; send one"})
		require.EqualError(t, <-done, "no JPEG; send one")

		done = extract(t.Context(), l, wire.Request{})
		p.say(&wire.Result{ID: p.request(t).ID, Vector: []float32{1}})
		require.ErrorContains(t, <-done, "sent 1 values")
	})
}

func TestRequestsSpreadOverConnectionsAndAnOldOneFinishesItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, old, young, ended := link.New(), newPipe(), newPipe(), make(chan error, 2)
		for p, life := range map[*pipe]time.Duration{old: time.Second, young: 0} {
			go func() { ended <- l.Serve(t.Context(), p, life, func(wire.Status, *link.Slowness) {}) }()
			p.say(&wire.Status{Credits: 3})
		}
		first, second := extract(t.Context(), l, wire.Request{}), extract(t.Context(), l, wire.Request{})
		require.Equal(t, []int{1, 1}, []int{len(old.sent), len(young.sent)})

		time.Sleep(2 * time.Second)
		extract(t.Context(), l, wire.Request{})
		require.Equal(t, []int{1, 2}, []int{len(old.sent), len(young.sent)})
		_, err := l.Once(t.Context(), wire.Request{Spec: spec}, time.Second)
		require.ErrorIs(t, err, link.ErrNoCredit)

		require.Empty(t, ended)
		old.say(result(old.request(t)))
		require.NoError(t, <-ended)
		young.say(result(young.request(t)))
		require.NoError(t, <-first)
		require.NoError(t, <-second)
	})
}
