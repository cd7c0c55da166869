package extract

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"sync"
	"time"

	"egolens/server/internal/media/vision"
	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// Local is the Backend on this machine. Each caller decodes its own frames and
// draws its own flow picture, so those overlap with the one worker that runs
// the networks.
type Local struct {
	statusBoard

	options inference.Options
	log     *slog.Logger
	worker  *worker
	life    context.Context // ends at Close; a load outlives the request that began it
	stop    context.CancelFunc
	tasks   sync.WaitGroup

	fetching map[feature.Tower]chan struct{} // each is held by the Fetch that is at work
	opening  sync.Mutex                      // held while a tower loads, which briefly takes several times its size

	mu       sync.Mutex
	networks map[feature.Network]*loadedNetwork
	batch    int // the largest among the networks
}

// NewLocal returns a backend that loads each network when it is needed, and frees it when it has gone unused.
func NewLocal(options inference.Options, log *slog.Logger) *Local {
	options.Weights.TowersByFetch = true
	l := &Local{
		options: options, log: log, worker: startWorker(),
		fetching: map[feature.Tower]chan struct{}{}, networks: map[feature.Network]*loadedNetwork{},
	}
	for _, tower := range feature.Towers {
		l.fetching[tower] = make(chan struct{}, 1)
		l.glance(tower)
	}
	l.life, l.stop = context.WithCancel(context.Background())
	l.tasks.Go(l.tend)
	return l
}

// tend watches the towers' files and frees idle networks, until Close.
func (l *Local) tend() {
	for tick := time.Tick(2 * time.Second); ; {
		select {
		case now := <-tick:
			for _, tower := range feature.Towers {
				l.glance(tower)
			}
			if err := l.freeIdle(now); err != nil {
				l.log.Warn("cannot free a network", "error", err)
			}
		case <-l.life.Done():
			return
		}
	}
}

// Extract implements Extractor. It computes every stream of the spec: applying
// the spec's rates is the job of the caller, who knows the series of samples.
func (l *Local) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	spec := request.Spec
	if err := l.Load(ctx, workOf(request)); err != nil {
		return nil, err
	}
	if request.Phrase != "" {
		return l.phrase(ctx, request)
	}
	first, err := decodeFrame(request, request.First)
	if err != nil {
		return nil, fmt.Errorf("first frame: %w", err)
	}

	result := &wire.Result{Vector: make([]float32, 0, spec.Len())}
	var passes []*pass
	for _, stream := range spec.Streams.List() {
		net, err := l.network(ctx, spec.Network(stream))
		if err != nil {
			return nil, err
		}
		defer l.release(net)
		picture, err := vision.Resize(first, spec.Network(stream).Shape().Side)
		switch {
		case err != nil:
		case stream == feature.Motion:
			picture, err = flowPicture(request, picture)
		case spec.Levelled:
			picture = vision.Level(picture)
		}
		if err != nil {
			return nil, err
		}
		passes = append(passes, l.worker.submit(ctx, net, picture, priorityOf(request)))
		if stream == feature.Motion && request.WantFlow {
			if result.Flow, err = vision.Encode(picture); err != nil {
				return nil, err
			}
		}
	}
	for _, p := range passes {
		values, err := p.wait(ctx)
		if err != nil {
			return nil, err
		}
		result.Vector = append(result.Vector, values...)
	}
	return result, nil
}

func (l *Local) phrase(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	net, err := l.network(ctx, backbone.Text)
	if err != nil {
		return nil, err
	}
	defer l.release(net)
	input, err := net.Phrase(request.Phrase)
	if err != nil {
		return nil, err
	}
	vector, err := l.worker.submit(ctx, net, input, priorityOf(request)).wait(ctx)
	if err != nil {
		return nil, err
	}
	return &wire.Result{Vector: vector}, nil
}

// decodeFrame returns one of a request's frames. A raw one may be larger than
// the spec needs, when only the smaller of two streams is asked for.
func decodeFrame(request *wire.Request, data []byte) (feature.Picture, error) {
	side := request.Spec.FrameSide()
	if !request.Raw {
		return vision.DecodeFrame(data, side)
	}
	if sent := feature.Picture(data).Side(); sent < side || len(data) != feature.PictureLen(sent) {
		return nil, fmt.Errorf("it has %d bytes; send %d, which is %d x %[3]d RGB pixels", len(data), feature.PictureLen(side), side)
	}
	return data, nil
}

// flowPicture draws a request's motion, at the side of its first frame.
func flowPicture(request *wire.Request, first feature.Picture) (feature.Picture, error) {
	if len(request.Second) == 0 {
		return vision.FlowPicture(first, nil, 0, request.Spec.Flow)
	}
	if !(request.Gap > 0) || math.IsInf(request.Gap, 0) {
		return nil, fmt.Errorf("the frames are %g s apart; send the time between them, above zero", request.Gap)
	}
	second, err := decodeFrame(request, request.Second)
	if err == nil {
		second, err = vision.Resize(second, first.Side())
	}
	if err != nil {
		return nil, fmt.Errorf("second frame: %w", err)
	}
	return vision.FlowPicture(first, second, request.Gap, request.Spec.Flow)
}

// Width implements Backend: a request for each core to prepare, and a batch for the worker.
func (l *Local) Width() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return runtime.GOMAXPROCS(0) + l.batch
}

// Notify tells every client what the extractor is waiting for; "" says nothing.
func (l *Local) Notify(notice string) {
	l.update(func(status *wire.Status) { status.Notice = notice })
}

// Close stops the worker and frees the networks.
func (l *Local) Close() error {
	l.stop()
	l.tasks.Wait()
	l.worker.close()
	return l.closeNetworks(func(*loadedNetwork) bool { return true })
}
