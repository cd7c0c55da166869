package extract

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"

	"egolens/shared/feature"
)

// white is the flow picture of no motion.
var white = feature.Picture(bytes.Repeat([]byte{255}, feature.PictureLen))

var errClosed = errors.New("the extractor is shutting down; try again once it is back")

// worker runs the networks, one batch at a time: concurrent runs of ONNX
// Runtime only contend and grow its memory. It never waits for a batch to
// fill. Pictures gather by themselves while it is busy.
type worker struct {
	mu     sync.Mutex
	wake   *sync.Cond
	queues [classes][]*pass
	closed bool
	done   sync.WaitGroup
}

// pass is one picture's way through a network.
type pass struct {
	net       *network
	picture   feature.Picture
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
	w := new(worker)
	w.wake = sync.NewCond(&w.mu)
	w.done.Go(func() {
		for batch := w.next(); batch != nil; batch = w.next() {
			run(batch)
		}
	})
	return w
}

func (w *worker) submit(ctx context.Context, net *network, picture feature.Picture, c class) *pass {
	p := &pass{net: net, picture: picture, abandoned: ctx.Done(), done: make(chan struct{})}
	if still := net.still.Load(); still != nil && bytes.Equal(picture, white) {
		p.finish(*still, nil)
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
		for c := range classes {
			w.queues[c] = slices.DeleteFunc(w.queues[c], func(p *pass) bool {
				select {
				case <-p.abandoned:
					return true
				default:
				}
				fits := len(batch) == 0 || p.net == batch[0].net && len(batch) < p.net.Batch()
				if fits {
					batch = append(batch, p)
				}
				return fits
			})
			if batch != nil {
				return batch // bulk pictures would only make live ones wait
			}
		}
		if w.closed {
			return nil
		}
		w.wake.Wait()
	}
}

func run(batch []*pass) {
	net := batch[0].net
	pictures := make([]feature.Picture, len(batch))
	for i, p := range batch {
		pictures[i] = p.picture
	}
	outputs, err := net.Run(pictures)
	for i, p := range batch {
		if err != nil {
			p.finish(nil, err)
			continue
		}
		if bytes.Equal(p.picture, white) {
			net.still.Store(&outputs[i])
		}
		p.finish(outputs[i], nil)
	}
}

// close finishes what is queued, then stops.
func (w *worker) close() {
	w.mu.Lock()
	w.closed = true
	w.wake.Signal()
	w.mu.Unlock()
	w.done.Wait()
}
