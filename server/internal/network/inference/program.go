package inference

import (
	"context"
	"fmt"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

// program computes vectors from pictures. Each slice holds its items one after another.
type program interface {
	run(vectors []float32, pixels []byte) error
	close() error
}

// loader makes a program that runs on that many threads of the CPU, or on the
// provider that the other options add.
type loader func(threads int, more ...configure) (program, error)

// plan is a network to open, and how to open it.
type plan struct {
	network feature.Network
	Options
}

// compile returns a loader for the plan, and the precision of its programs.
func (p plan) compile(ctx context.Context, wanted backbone.Precision) (loader, backbone.Precision, error) {
	if p.network.Backbone == feature.ONNX {
		load, err := compileCustom(p.ONNX, p.network)
		return load, backbone.Float32, err
	}
	graph, err := p.Weights.Graph(ctx, p.network, wanted)
	return func(threads int, more ...configure) (program, error) {
		s, err := newSession(graph, []string{backbone.Input}, []string{backbone.Output}, threads, more...)
		if err != nil {
			return nil, err
		}
		return builtIn{s, p.network.Shape().Side}, nil
	}, wanted, err
}

func (p plan) runner(device string, precision backbone.Precision, e engine) *Runner {
	return &Runner{device: fmt.Sprintf("%s (%s)", device, precision), side: p.network.Shape().Side, vectorLen: p.network.Len(), engine: e}
}

// builtIn is the program of a built-in backbone, which is one graph.
type builtIn struct {
	session
	side int
}

func (b builtIn) run(vectors []float32, pixels []byte) error {
	n := len(pixels) / feature.PictureLen(b.side)
	return b.fill(
		[]tensor{tensorOf(vectors, n, len(vectors)/n)},
		tensorOf(pixels, n, b.side, b.side, 3),
	)
}
