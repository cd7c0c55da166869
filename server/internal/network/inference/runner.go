// Package inference runs networks through ONNX Runtime, on a CPU or a GPU.
package inference

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

// Options says how to run a network.
type Options struct {
	// Device is auto (or empty), cpu, cuda or webgpu. Auto takes the fastest
	// that agrees with the CPU; a named device that does not is an error.
	Device  string
	Weights backbone.Weights
	// ONNX is the file of a network whose backbone is feature.ONNX. Without it,
	// such a network is refused.
	ONNX string
}

// Input is what a network makes one vector of: a picture, or what Runner.Phrase returns.
type Input = feature.Picture

// Runner is a network that is loaded on a device. It is safe for concurrent use.
type Runner struct {
	device    string
	inputLen  int // in bytes
	vectorLen int
	engine    engine
	oneCore   program // the engine's program for one core; nil on a GPU, and for the text tower
	// vocabulary is nil unless the network is the text tower.
	vocabulary *backbone.Vocabulary

	turn   sync.Mutex   // held by Run, which uses the whole device
	use    sync.RWMutex // read-locked by each run
	closed bool
}

// engine is a network on one device.
type engine interface {
	// run fills vectors with one row for each picture.
	run(vectors []float32, pictures []feature.Picture) error
	// batch is the number of pictures that keeps the device busiest.
	batch() int
	close() error
}

// Open loads a network, which may be backbone.Text. It downloads the weights if they are not in the cache.
func Open(ctx context.Context, network feature.Network, opts Options) (*Runner, error) {
	if err := network.Validate(); err != nil && network != backbone.Text {
		return nil, err
	}
	if _, err := Runtime(); err != nil {
		return nil, err
	}
	defer trimMemory()
	p := plan{network, opts}
	if network == backbone.Text {
		return p.openText(ctx)
	}
	return p.choose(ctx, testPicture(network.Shape().Side))
}

// Run returns one vector for each input, as soon as it can. Any number of
// them will do. Calls take turns, and each has the whole device.
func (r *Runner) Run(inputs []Input) ([][]float32, error) {
	r.turn.Lock()
	defer r.turn.Unlock()
	return r.run(inputs, r.engine.run)
}

// RunsOnOneCore reports whether RunOnOneCore may be called, which is so for pictures on a CPU.
func (r *Runner) RunsOnOneCore() bool { return r.oneCore != nil }

// RunOnOneCore is Run with one core, which answers later but spends no time
// waiting for others. Calls do not take turns, so make one for each core.
func (r *Runner) RunOnOneCore(pictures []feature.Picture) ([][]float32, error) {
	return r.run(pictures, func(vectors []float32, pictures []feature.Picture) error {
		return runEach(r.oneCore, 1, vectors, pictures)
	})
}

func (r *Runner) run(pictures []feature.Picture, fill func([]float32, []feature.Picture) error) ([][]float32, error) {
	for _, picture := range pictures {
		if len(picture) != r.inputLen {
			return nil, fmt.Errorf("a picture has %d bytes, not %d", len(picture), r.inputLen)
		}
	}
	r.use.RLock()
	defer r.use.RUnlock()
	if r.closed {
		return nil, errors.New("the network is closed")
	}
	vectors := make([]float32, len(pictures)*r.vectorLen)
	if len(pictures) > 0 {
		if err := fill(vectors, pictures); err != nil {
			return nil, fmt.Errorf("the network failed on %s: %w", r.device, err)
		}
	}
	return slices.Collect(slices.Chunk(vectors, r.vectorLen)), nil
}

// Device describes the device and its arithmetic, as in "CPU (int8)".
func (r *Runner) Device() string { return r.device }

// Batch is the number of pictures to a run at which the device is fastest.
func (r *Runner) Batch() int { return r.engine.batch() }

// Close waits for the runs in progress and frees the network.
func (r *Runner) Close() error {
	r.use.Lock()
	defer r.use.Unlock()
	if r.closed {
		return nil
	}
	r.closed = true
	defer trimMemory()
	if r.vocabulary != nil {
		return errors.Join(r.engine.close(), r.vocabulary.Close())
	}
	return r.engine.close()
}
