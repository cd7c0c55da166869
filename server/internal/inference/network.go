// Package inference runs networks through ONNX Runtime, on a CPU or a GPU.
package inference

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"egolens/server/internal/backbone"
	"egolens/shared/feature"
)

// Options says how to run a network.
type Options struct {
	// Device is auto (or empty), cpu, cuda or webgpu. Auto takes the fastest
	// that agrees with the CPU; a named device that does not is an error.
	Device  string
	Weights backbone.Weights
	// ONNX is the file of a spec whose backbone is feature.ONNX. Without it,
	// such a spec is refused.
	ONNX string
}

// Network turns pictures into the vectors of one layer of one backbone. It is
// safe for concurrent use.
type Network struct {
	device    string
	vectorLen int
	engine    engine
	oneCore   program // the engine's, on a CPU

	turn   sync.Mutex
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

// Open prepares the backbone and layer of a spec, and ignores the rest of it.
// It downloads the weights if they are not in the cache.
func Open(ctx context.Context, spec feature.Spec, opts Options) (*Network, error) {
	spec = spec.Appearance()
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	if _, err := Runtime(); err != nil {
		return nil, err
	}
	defer trimMemory()
	return plan{spec, opts}.choose(ctx)
}

// Run returns one vector for each picture, as soon as it can. Any number of
// pictures will do. Calls take turns, and each has the whole device.
func (n *Network) Run(pictures []feature.Picture) ([][]float32, error) {
	n.turn.Lock()
	defer n.turn.Unlock()
	return n.run(pictures, n.engine.run)
}

// OnCPU reports whether the network has RunOnOneCore.
func (n *Network) OnCPU() bool { return n.oneCore != nil }

// RunOnOneCore is Run with one core, which answers later but spends no time
// waiting for others. Calls do not take turns, so make one for each core.
func (n *Network) RunOnOneCore(pictures []feature.Picture) ([][]float32, error) {
	return n.run(pictures, func(vectors []float32, pictures []feature.Picture) error {
		return runEach(n.oneCore, 1, vectors, pictures)
	})
}

func (n *Network) run(pictures []feature.Picture, fill func([]float32, []feature.Picture) error) ([][]float32, error) {
	for _, picture := range pictures {
		if len(picture) != feature.PictureLen {
			return nil, fmt.Errorf("a picture has %d bytes, not %d", len(picture), feature.PictureLen)
		}
	}
	n.use.RLock()
	defer n.use.RUnlock()
	if n.closed {
		return nil, errors.New("the network is closed")
	}
	vectors := make([]float32, len(pictures)*n.vectorLen)
	if len(pictures) > 0 {
		if err := fill(vectors, pictures); err != nil {
			return nil, fmt.Errorf("the network failed on %s: %w", n.device, err)
		}
	}
	return slices.Collect(slices.Chunk(vectors, n.vectorLen)), nil
}

// Device describes the device and its arithmetic, as in "CPU (int8)".
func (n *Network) Device() string { return n.device }

// Batch is the number of pictures to a run at which the device is fastest.
func (n *Network) Batch() int { return n.engine.batch() }

// Close waits for the runs in progress and frees the network.
func (n *Network) Close() error {
	n.use.Lock()
	defer n.use.Unlock()
	if n.closed {
		return nil
	}
	n.closed = true
	return n.engine.close()
}
