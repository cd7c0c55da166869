// Package finetune trains VGG16's fully connected layers on pool5 vectors, by
// stochastic gradient descent with momentum.
package finetune

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
	"egolens/server/internal/network/safetensors"
	"egolens/shared/fclayers"
	"egolens/shared/feature"
)

// MaxExamples is the most that layers are trained on. That many need about 17 GB.
const MaxExamples = 40_000

// The schedule. All but the rate are the paper's for AlexNet. Its 3e-5 goes with
// Caffe's weights, whose activations are far larger; 1e-3 is the rate at which
// torchvision's weights are usually fine-tuned.
const (
	epochs    = 10
	batchSize = 64
	momentum  = 0.9
	rate      = 1e-3
)

// Tuner is an fclayers.Tuner. From its first use it holds 480 MB of weights.
type Tuner struct {
	weights backbone.Weights
	// turns bounds the memory of folds that are trained side by side. One alone
	// keeps all cores busy, except between its matrix products.
	turns *semaphore.Weighted

	mutex     sync.Mutex
	published *published
}

// published is FC6 and FC7 as the publisher trained them.
type published struct{ fc6, fc7 dense }

// NewTuner returns a Tuner that reads the weights when it first needs them.
func NewTuner(weights backbone.Weights) *Tuner {
	return &Tuner{weights: weights, turns: semaphore.NewWeighted(2)}
}

// Tune implements fclayers.Tuner.
func (t *Tuner) Tune(ctx context.Context, pool5 [][]float32, labels []int, classes int, opts fclayers.Options) (fclayers.Layers, error) {
	if len(pool5) == 0 || len(pool5) > MaxExamples {
		return nil, fmt.Errorf("fine-tuning takes from 1 to %d examples, not %d; use a part of them, or the default recipe", MaxExamples, len(pool5))
	}
	n := new(network)
	if !opts.Alone {
		var err error
		if n.published, err = t.load(ctx); err != nil {
			return nil, err
		}
	}
	if err := t.turns.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.turns.Release(1)

	random := rand.New(rand.NewPCG(opts.Seed, 0))
	width := len(pool5[0])
	if !opts.Alone {
		width = len(n.fc7.bias)
	}
	n.last = dense{inference.NewMatrix(classes, width), make([]float32, classes)}
	for i := range n.last.weights.Values {
		n.last.weights.Values[i] = 0.01 * float32(random.NormFloat64())
	}
	d := &descent{network: n, labels: labels, drops: func() bool { return random.Uint64()&1 == 0 }}
	if err := d.start(ctx, pool5, opts.LastOnly); err != nil {
		return nil, err
	}
	for range epochs {
		for batch := range slices.Chunk(random.Perm(len(pool5)), batchSize) {
			if err := d.step(ctx, batch); err != nil {
				return nil, err
			}
		}
	}
	return n, d.finish(ctx)
}

func (t *Tuner) load(ctx context.Context) (*published, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.published != nil {
		return t.published, nil
	}
	err := t.weights.Use(ctx, "vgg16", feature.FC7, func(tensors map[string]safetensors.Tensor) {
		layer := func(name string) dense {
			weights := tensors[name+".weight"]
			return dense{matrix{Rows: weights.Shape[0], Columns: weights.RowLen(), Values: weights.Floats()}, tensors[name+".bias"].Floats()}
		}
		t.published = &published{layer(backbone.VGG16FC6), layer(backbone.VGG16FC7)}
	})
	return t.published, err
}
