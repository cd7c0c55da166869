package web_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/web"
	"egolens/server/internal/wsconn"
	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/wire"
	"egolens/wasm/media"
	"egolens/wasm/project"
	"egolens/wasm/studio"
)

// The Studios, the sockets and the queue are the real ones, on synctest's clock.
func TestThirtyPupilsWhoRecordAtOnceOnASaturatedExtractorAllFinish(t *testing.T) {
	const pupils, samplesInTake = 30, 16
	synctest.Test(t, func(t *testing.T) {
		site, wifi := web.New(quiet, nil), pipeListener{make(chan net.Conn), t.Context()}
		site.MountExtractor(extract.Share(slowBackend{make(chan struct{}, 1)}), func(next echo.HandlerFunc) echo.HandlerFunc { return next })
		go http.Serve(wifi, site) //nolint:errcheck // it ends with the test

		began := time.Now()
		var class sync.WaitGroup
		var pages []*page
		for range pupils {
			p := &page{}
			s, err := studio.Open(p, &database{}, func() link.Conn { return wifi.dial(p) })
			require.NoError(t, err)
			defer s.Close()
			pages = append(pages, p)
			class.Go(func() {
				_, filming := s.Do("setSource", []byte(`{"kind": "camera"}`))
				id, adding := s.Do("addActivity", []byte(`{"name": "wave"}`))
				_, recording := s.Do("record", fmt.Appendf(nil, `{"activities": [%s]}`, id))
				assert.NoError(t, errors.Join(filming, adding, recording))
			})
		}
		class.Wait()
		require.Less(t, time.Since(began), 10*time.Second, "nobody is kept posing")

		// Pupils who have finished go back to their live views, which may take two thirds of the time.
		time.Sleep(3 * pupils * samplesInTake * time.Second / 2)
		for _, p := range pages {
			p.mu.Lock()
			state, dials := p.state, p.dials
			p.mu.Unlock()
			require.Len(t, state.Project.Takes, 1)
			require.Empty(t, state.Project.Waiting)
			require.Equal(t, 1, dials, "a long queue is not taken for a dead connection")
		}
	})
}

// slowBackend makes one sample a second.
type slowBackend struct{ busy chan struct{} }

func (b slowBackend) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	b.busy <- struct{}{}
	defer func() { <-b.busy }()
	select {
	case <-time.After(time.Duration(request.Spec.Streams.Count()) * time.Second / 2):
	case <-ctx.Done():
	}
	return &wire.Result{Vector: make([]float32, request.Spec.Len())}, nil
}

func (slowBackend) Load(context.Context, feature.Spec) error   { return nil }
func (slowBackend) Fetch(context.Context, feature.Tower) error { return nil }
func (slowBackend) Width() int                                 { return 3 }
func (slowBackend) Status() (wire.Status, <-chan struct{})     { return wire.Status{}, nil }
func (slowBackend) Close() error                               { return nil }

// page is a browser with a camera and nothing else.
type page struct {
	studio.Browser

	mu    sync.Mutex
	state studio.State
	dials int
}

func (*page) Refusal(context.Context) string { return "" }

func (*page) Shoot(context.Context, wire.Encoding, func([]byte)) (media.Shot, error) {
	return media.Shot{Pair: project.Pair{Gap: 0.1, First: []byte{1}, Second: []byte{2}}}, nil
}

func (p *page) Emit(event string, value []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if event == "state" {
		p.state = studio.State{}
		_ = json.Unmarshal(value, &p.state) // the test fails on an empty state
	}
}

type database struct{ records sync.Map }

func (*database) Keys() ([]string, error) { return nil, nil }

func (d *database) Read(key string) ([]byte, error) {
	stored, _ := d.records.Load(key)
	record, _ := stored.([]byte)
	return record, nil
}

func (d *database) Write(records map[string][]byte) error {
	for key, record := range records {
		d.records.Store(key, record)
	}
	return nil
}

// pipeListener is a network in memory, which lasts as long as its context.
type pipeListener struct {
	conns chan net.Conn
	ctx   context.Context
}

func (pipeListener) Close() error   { return nil }
func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func (l pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (l pipeListener) dial(p *page) link.Conn {
	p.mu.Lock()
	p.dials++
	p.mu.Unlock()
	dialer := websocket.Dialer{NetDial: func(string, string) (net.Conn, error) {
		near, far := net.Pipe()
		l.conns <- far
		return near, nil
	}}
	conn, _, err := dialer.Dial("ws://localhost/api/extract", nil) //nolint:bodyclose // gorilla has closed it
	if err != nil {
		panic(err)
	}
	return wsconn.New(conn, wire.MaxMessage, wire.Silence)
}
