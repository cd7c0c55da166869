package extract

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"sync"

	"egolens/server/internal/inference"
	"egolens/server/internal/vision"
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
	loads   sync.WaitGroup

	mu       sync.Mutex
	networks map[feature.Spec]*network
	batch    int // the largest among the networks
}

// NewLocal returns a backend that loads each network when it is first needed.
func NewLocal(options inference.Options, log *slog.Logger) *Local {
	l := &Local{options: options, log: log, worker: startWorker(), networks: map[feature.Spec]*network{}}
	l.life, l.stop = context.WithCancel(context.Background())
	return l
}

// Extract implements Extractor.
func (l *Local) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	net, err := l.network(ctx, request.Spec)
	if err != nil {
		return nil, err
	}
	first, err := decodeFrame(request.First, request.Raw)
	if err != nil {
		return nil, fmt.Errorf("first frame: %w", err)
	}

	result := &wire.Result{Vector: make([]float32, 0, request.Spec.Len())}
	var passes []*pass
	if request.Spec.Streams.HasAppearance() {
		passes = append(passes, l.worker.submit(ctx, net, first, classOf(request)))
	}
	if request.Spec.Streams.HasMotion() {
		flow, err := flowPicture(request, first)
		if err != nil {
			return nil, err
		}
		passes = append(passes, l.worker.submit(ctx, net, flow, classOf(request)))
		if request.WantFlow {
			if result.Flow, err = vision.Encode(flow); err != nil {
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

func decodeFrame(data []byte, raw bool) (feature.Picture, error) {
	if !raw {
		return vision.Decode(data)
	}
	if len(data) != feature.PictureLen {
		return nil, fmt.Errorf("it has %d bytes; send %d, which is %d x %[3]d RGB pixels", len(data), feature.PictureLen, feature.Side)
	}
	return data, nil
}

func flowPicture(request *wire.Request, first feature.Picture) (feature.Picture, error) {
	if len(request.Second) == 0 {
		return white, nil
	}
	if !(request.Gap > 0) || math.IsInf(request.Gap, 0) {
		return nil, fmt.Errorf("the frames are %g s apart; send the time between them, above zero", request.Gap)
	}
	second, err := decodeFrame(request.Second, request.Raw)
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
	l.loads.Wait()
	l.worker.close()
	return l.closeNetworks()
}
