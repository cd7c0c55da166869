package extract

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"egolens/shared/feature"
)

var errClosed = errors.New("the extractor is shutting down; try again once it is back")

// worker runs the networks, one batch at a time: concurrent batches only contend
// and grow memory. It never waits for a batch to fill. A batch is whatever
// has been queued while the last one ran.
//
// On a CPU, bulk pictures are not batched: each runs on a core of its own. So no
// core waits for the end of a batch, and neither does a live picture.
type worker struct {
	mu     sync.Mutex
	wake   *sync.Cond
	queues [bulk + 1][]*pass
	free   int // cores that are running no bulk picture
	closed bool
	done   sync.WaitGroup
}

// pass is one picture's way through a network.
type pass struct {
	net       *loadedNetwork
	picture   feature.Picture
	oneCore   bool
	abandoned <-chan struct{}

	done   chan struct{} // closes once values or err is set
	values []float32
	err    error
}

func (p *pass) finish(values []float32, err error) {
	p.values, p.err = values, err
	close(p.done)
}

// wait returns the network's output, which the caller must not change.
func (p *pass) wait(ctx context.Context) ([]float32, error) {
	select {
	case <-p.done:
		return p.values, p.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func startWorker() *worker {
	w := &worker{free: runtime.GOMAXPROCS(0)}
	w.wake = sync.NewCond(&w.mu)
	w.done.Go(func() {
		for batch := w.next(); batch != nil; batch = w.next() {
			if batch[0].oneCore {
				w.runOnOneCore(batch)
			} else {
				run(batch, batch[0].net.Run)
			}
		}
	})
	return w
}

func (w *worker) runOnOneCore(batch []*pass) {
	w.addFree(-1)
	w.done.Go(func() {
		defer w.addFree(1)
		run(batch, batch[0].net.RunOnOneCore)
	})
}

func (w *worker) addFree(cores int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.free += cores
	w.wake.Signal()
}

func (w *worker) submit(ctx context.Context, net *loadedNetwork, picture feature.Picture, c class) *pass {
	p := &pass{net: net, picture: picture, oneCore: c == bulk && net.RunsOnOneCore(), abandoned: ctx.Done(), done: make(chan struct{})}
	if white := net.white.Load(); white != nil && isWhite(picture) {
		p.finish(*white, nil)
		return p
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		p.finish(nil, errClosed)
		return p
	}
	w.queues[c] = append(w.queues[c], p)
	w.wake.Signal()
	return p
}

// next waits for the oldest pass of the highest class, and returns it with as
// many others for the same network as fit a batch. It returns nil after close.
func (w *worker) next() (batch []*pass) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		for c := range w.queues {
			w.queues[c] = slices.DeleteFunc(w.queues[c], func(p *pass) bool {
				select {
				case <-p.abandoned:
					return true
				default:
				}
				fits := !p.oneCore || w.free > 0
				if batch != nil {
					fits = !p.oneCore && p.net == batch[0].net && len(batch) < p.net.Batch()
				}
				if fits {
					batch = append(batch, p)
				}
				return fits
			})
			if batch != nil {
				return batch // bulk pictures would only make live ones wait
			}
		}
		if w.closed && len(w.queues[bulk]) == 0 {
			return nil
		}
		w.wake.Wait()
	}
}

func run(batch []*pass, network func([]feature.Picture) ([][]float32, error)) {
	pictures := make([]feature.Picture, len(batch))
	for i, p := range batch {
		pictures[i] = p.picture
	}
	outputs, err := network(pictures)
	for i, p := range batch {
		if err != nil {
			p.finish(nil, err)
			continue
		}
		if isWhite(p.picture) {
			p.net.white.Store(&outputs[i])
		}
		p.finish(outputs[i], nil)
	}
}

// isWhite recognises the flow picture of no motion, whose vector is computed only once.
func isWhite(picture feature.Picture) bool {
	return !slices.ContainsFunc(picture, func(b byte) bool { return b != 255 })
}

// close finishes what is queued, then stops.
func (w *worker) close() {
	w.mu.Lock()
	w.closed = true
	w.wake.Signal()
	w.mu.Unlock()
	w.done.Wait()
}
