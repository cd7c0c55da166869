package inference

import (
	"context"
	"fmt"

	"egolens/server/internal/backbone"
	"egolens/shared/feature"
)

// program turns pictures that lie end to end into vectors that do.
type program interface {
	run(vectors []float32, pixels []byte) error
	close() error
}

// loader makes a program that runs on that many threads of the CPU, or on the
// provider that the other options add.
type loader func(threads int, more ...configure) (program, error)

// plan is what is to be run.
type plan struct {
	spec feature.Spec
	Options
}

// compile returns a loader for the plan, and the precision of its programs.
func (p plan) compile(ctx context.Context, wanted backbone.Precision) (loader, backbone.Precision, error) {
	if p.spec.Backbone == feature.ONNX {
		load, err := compileCustom(p.ONNX, p.spec)
		return load, backbone.Float32, err
	}
	graph, err := p.Weights.Graph(ctx, p.spec.Network(feature.Appearance).Shape(), p.spec.Layer, wanted)
	return func(threads int, more ...configure) (program, error) {
		s, err := newSession(graph, []string{backbone.Input}, []string{backbone.Output}, threads, more...)
		if err != nil {
			return nil, err
		}
		return builtIn{s}, nil
	}, wanted, err
}

func (p plan) network(device string, precision backbone.Precision, e engine) *Network {
	return &Network{device: fmt.Sprintf("%s (%s)", device, precision), vectorLen: p.spec.StreamLen(), engine: e}
}

// builtIn is the program of a built-in backbone, which is one graph.
type builtIn struct{ session }

func (b builtIn) run(vectors []float32, pixels []byte) error {
	n := len(pixels) / feature.PictureLen
	return b.fill(
		[]tensor{tensorOf(vectors, n, len(vectors)/n)},
		tensorOf(pixels, n, feature.Side, feature.Side, 3),
	)
}
