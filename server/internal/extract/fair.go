package extract

import (
	"context"
	"slices"
	"sync"
	"time"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// Backend is where a Shared extractor gets its work done: Local or Remote.
type Backend interface {
	Extractor
	// Load readies what a spec needs, which may take a download.
	Load(ctx context.Context, spec feature.Spec) error
	// Fetch returns once a tower's weights are there. The status shows how far it is, and its error.
	Fetch(ctx context.Context, tower feature.Tower) error
	// Width is how many requests under way keep the backend busy.
	Width() int
	// Status returns the devices, notice and downloads, and a channel that closes when they change.
	Status() (wire.Status, <-chan struct{})
	Close() error
}

// Shared divides a backend's time between clients. Live requests go first, for
// as long as bulk work (takes, files and imports) gets its bulkShare. Within a
// class it uses start-time fair queueing (Goyal, Vin and Cheng, 1996), so a
// client that floods delays only itself. Every result tells a live client the
// rate that keeps the queue empty. Background work takes the time that is left,
// and on a busy backend a small share.
//
// Its own Extract is one more client, for commands and imports.
type Shared struct {
	Backend

	// Towers may be set before the first request.
	Towers TowerPolicy

	own       *Client
	downloads downloads

	mu      sync.Mutex
	clients map[*Client]struct{}
	waiting []*turn
	asked   [classes]int // the turns that wait or run
	running [classes]int
	virtual [classes]float64 // the start tag of the last turn taken
	owed    float64          // the backend's seconds by which bulk work is behind its share
	costs   costMeter
	trickle trickle
}

// class is a level of priority; the lower goes first.
type class int

const (
	live class = iota
	bulk
	background
	classes
)

func classOf(request *wire.Request) class {
	if request.Background {
		return background
	}
	return priorityOf(request)
}

// priorityOf is the class of a request that has been given its turn. Background work is then as good as bulk.
func priorityOf(request *wire.Request) class {
	if request.Urgent() {
		return live
	}
	return bulk
}

const (
	// headroom is the part of the backend's time that live clients are told to
	// share. Near 1, chance alone would build a queue.
	headroom = 0.9
	// bulkShare is the least part of the backend's time that bulk work gets while there is any.
	bulkShare = 1.0 / 3
	// maxOwed is the seconds by which bulk work may fall behind before live requests wait for it.
	maxOwed = 0.25
)

// Share puts a backend at the service of many clients. Closing the result closes the backend.
func Share(backend Backend) *Shared {
	s := &Shared{Backend: backend, clients: map[*Client]struct{}{}}
	s.own = s.Join()
	return s
}

// Extract implements Extractor.
func (s *Shared) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	return s.own.Extract(ctx, request)
}

// Client is one party's share of a Shared extractor.
type Client struct {
	shared *Shared

	// These are guarded by shared.mu.
	finish    [classes]float64 // the virtual time up to which it has been served
	liveUntil time.Time        // when it stops counting as live, unless it asks again
}

// Join adds a client, which must Leave.
func (s *Shared) Join() *Client {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &Client{shared: s}
	s.clients[c] = struct{}{}
	return c
}

// Leave gives the client's share back to the others.
func (c *Client) Leave() {
	c.shared.mu.Lock()
	defer c.shared.mu.Unlock()
	delete(c.shared.clients, c)
}

// turn is one request's place in the queue.
type turn struct {
	class   class
	spec    feature.Spec
	start   float64 // in virtual time
	granted chan struct{}
	meterAt float64 // the cost meter's reading when it was granted
}

// Extract implements Extractor.
func (c *Client) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	s, arrived := c.shared, time.Now()
	if err := request.Validate(); err != nil {
		return nil, err
	}
	// A download must not hold a turn that others could use.
	if err := s.Load(ctx, workOf(request)); err != nil {
		return nil, err
	}
	loaded := time.Now()
	t := s.enqueue(c, request)
	select {
	case <-t.granted:
	case <-ctx.Done():
		s.release(t)
		return nil, ctx.Err()
	}
	queued := time.Since(loaded)
	result, err := s.Backend.Extract(ctx, request)
	cost := s.release(t)
	if err != nil {
		return nil, err
	}
	result.ID, result.Half = request.ID, request.Half
	result.Rate, result.Took = s.account(c, request, cost, queued), time.Since(arrived).Seconds()
	return result, nil
}

func (s *Shared) enqueue(c *Client, request *wire.Request) *turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	class := classOf(request)
	t := &turn{class: class, spec: workOf(request), start: max(s.virtual[class], c.finish[class]), granted: make(chan struct{})}
	c.finish[class] = t.start + s.costs.of(t.spec)
	if request.Live {
		c.liveUntil = time.Now().Add(time.Minute) // until its answer says how soon to expect it again
	}
	s.waiting = append(s.waiting, t)
	s.asked[class]++
	s.grant()
	return t
}

// release ends or withdraws a turn, and returns the backend's seconds that it took.
func (s *Shared) release(t *turn) (cost float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.grant()
	s.asked[t.class]--
	if i := slices.Index(s.waiting, t); i >= 0 {
		s.waiting = slices.Delete(s.waiting, i, i+1)
		return 0
	}
	cost = s.costs.advance(s.underWay()) - t.meterAt
	s.running[t.class]--
	// The debt follows finished work, since a backend may itself put live requests
	// ahead of a bulk one that has had its turn granted.
	charge := s.costs.of(t.spec)
	switch {
	case t.class == background && s.asked[bulk] == 0:
		s.owed = 0
	case t.class != live:
		s.owed = max(s.owed-charge, 0)
	case s.hasBulk():
		s.owed += charge * bulkShare / (1 - bulkShare)
	}
	s.trickle.ended(t.class, charge)
	return cost
}

func (s *Shared) underWay() int { return s.running[live] + s.running[bulk] + s.running[background] }

// hasBulk reports whether there is work to which live requests must leave a share.
func (s *Shared) hasBulk() bool { return s.asked[bulk]+s.running[background] > 0 }

// grant starts as many waiting turns as fit. A live one waits for bulk work only while that is behind its share.
func (s *Shared) grant() {
	width := s.Width()
	if s.owed <= maxOwed || !s.hasBulk() {
		s.start(live, width-s.running[live])
	} else if s.asked[bulk] == 0 {
		s.forgiveSoon()
	}
	s.start(bulk, width-s.running[live]-s.running[bulk])
	s.grantBackground(width)
}

// start grants up to n of a class's waiting turns, those with the earliest start first.
func (s *Shared) start(c class, n int) {
	for range min(n, s.asked[c]-s.running[c]) {
		var next *turn
		for _, t := range s.waiting {
			if t.class == c && (next == nil || t.start < next.start) {
				next = t
			}
		}
		s.waiting = slices.DeleteFunc(s.waiting, func(t *turn) bool { return t == next })
		next.meterAt = s.costs.advance(s.underWay())
		s.running[c]++
		s.virtual[c] = next.start
		close(next.granted)
	}
}

// account records what a request cost, and returns its client's fair rate.
// The time that it queued is added to the interval: the client's next sample
// then comes when the backend was free, and clients that bunch spread out.
func (s *Shared) account(c *Client, request *wire.Request, cost float64, queued time.Duration) (rate float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.costs.record(workOf(request), cost)
	now, sharers := time.Now(), 1
	for other := range s.clients {
		if other != c && other.liveUntil.After(now) {
			sharers++
		}
	}
	share := headroom
	if s.asked[bulk] > 0 {
		share *= 1 - bulkShare
	}
	rate = 1 / (float64(sharers)*s.costs.of(workOf(request))/share + queued.Seconds())
	if request.Live {
		c.liveUntil = now.Add(2*time.Second + time.Duration(2/rate*float64(time.Second)))
	}
	return rate
}
