package extract

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"egolens/server/internal/wsconn"
	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/wire"
)

const (
	// links is how many connections a Remote keeps, so that a load balancer can spread them.
	links = 8
	// attempts bounds how many replicas one request may go down with.
	attempts = 2 * links
	// patience is how long a request waits when no connection will take it.
	patience = time.Minute
	redial   = 500 * time.Millisecond
	// linkLife is about how long a connection serves before it is replaced, which
	// is how a replica that has just started gets its part of the work.
	linkLife = time.Minute
)

// Remote is a Backend on other machines. Each request goes to whichever
// connection has a credit, so faster replicas get more, and is sent again if
// that connection breaks.
type Remote struct {
	statusBoard

	address *url.URL
	header  http.Header
	log     *slog.Logger
	link    *link.Link
	stop    context.CancelFunc
	group   sync.WaitGroup
}

// Dial connects to `egolens extractor` at a ws:// or wss:// address.
func Dial(ctx context.Context, address *url.URL, token string, log *slog.Logger) (*Remote, error) {
	if address.Scheme != "ws" && address.Scheme != "wss" {
		return nil, fmt.Errorf("%s is no extractor's address; write it as ws://HOST:PORT or wss://HOST", address.Redacted())
	}
	r := &Remote{
		address: address.JoinPath("api", "extract"),
		header:  http.Header{"Authorization": {"Bearer " + token}},
		log:     log,
		link:    link.New(),
	}
	first, err := r.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	r.group.Go(func() { r.keepLink(ctx, first) })
	for range links - 1 {
		r.group.Go(func() { r.keepLink(ctx, nil) })
	}
	return r, nil
}

func (r *Remote) connect(ctx context.Context) (*websocket.Conn, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: 10 * time.Second}
	conn, response, err := dialer.DialContext(ctx, r.address.String(), r.header) //nolint:bodyclose // gorilla has closed it
	switch {
	case err == nil:
		return conn, nil
	case response == nil:
		return nil, fmt.Errorf("cannot reach the extractor at %s: %w; check that `egolens extractor` runs there", r.address.Host, err)
	case response.StatusCode == http.StatusUnauthorized:
		return nil, fmt.Errorf("the extractor at %s refused the token; give EGOLENS_EXTRACTOR_TOKEN the same value on both machines", r.address.Host)
	default:
		return nil, fmt.Errorf("%s answered %s; check that it is the address of `egolens extractor`", r.address.Host, response.Status)
	}
}

// keepLink serves calls over one connection after another until ctx ends.
func (r *Remote) keepLink(ctx context.Context, conn *websocket.Conn) {
	for ; ctx.Err() == nil; conn = nil {
		var err error
		if conn == nil {
			conn, err = r.connect(ctx)
		}
		if err == nil {
			err = r.link.Serve(ctx, wsconn.New(conn, wire.MaxMessage, wire.Silence), linkLife/2+rand.N(linkLife), func(status wire.Status, _ *link.Slowness) {
				r.hear(status)
			})
			if err != nil && ctx.Err() == nil {
				r.log.Warn("lost a connection to the extractor; its requests go again", "error", err)
			}
		}
		if err != nil {
			select {
			case <-time.After(redial):
			case <-ctx.Done():
			}
		}
	}
}

// Extract implements Extractor.
func (r *Remote) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	for range attempts {
		switch result, err := r.link.Once(ctx, *request, patience); {
		case errors.Is(err, link.ErrNoCredit):
			return nil, fmt.Errorf("the extractor at %s has been out of reach for %s; start it again, then repeat this", r.address.Host, patience)
		case !errors.Is(err, link.ErrLost):
			return result, err
		}
	}
	return nil, errors.New("the extractor keeps dropping its connections; its log has the cause")
}

// Load implements Backend. A replica loads a network when it is first asked for it.
func (*Remote) Load(context.Context, feature.Spec) error { return nil }

// Width implements Backend.
func (r *Remote) Width() int {
	status, _ := r.Status()
	return links * max(1, int(status.Credits))
}

// Close ends every connection.
func (r *Remote) Close() error {
	r.stop()
	r.group.Wait()
	return nil
}
