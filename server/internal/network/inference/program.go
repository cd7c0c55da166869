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
		if p.network == backbone.Text {
			s, err := newSession(graph, []string{backbone.TextInput}, []string{backbone.Output}, threads, more...)
			return textProgram{s}, err
		}
		s, err := newSession(graph, []string{backbone.Input}, []string{backbone.Output}, threads, more...)
		if err != nil {
			return nil, err
		}
		return builtIn{s, p.network.Shape().Side}, nil
	}, wanted, err
}

func (p plan) runner(device string, precision backbone.Precision, e engine) *Runner {
	inputLen, vectorLen := p.lengths()
	return &Runner{device: fmt.Sprintf("%s (%s)", device, precision), inputLen: inputLen, vectorLen: vectorLen, engine: e}
}

// lengths returns the bytes in one input, and the values in its vector.
func (p plan) lengths() (inputLen, vectorLen int) {
	if p.network == backbone.Text {
		return backbone.PhraseLen(), feature.Words.Len()
	}
	return feature.PictureLen(p.network.Shape().Side), p.network.Len()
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
