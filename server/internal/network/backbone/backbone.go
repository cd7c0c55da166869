// Package backbone turns the weights that a network's publisher offers into an
// ONNX graph that takes pictures as bytes and gives one vector for each.
//
// To add a network, describe its input and outputs in a row of feature.Backbones,
// and give it a file here that adds its definition to builtIn, as dinov2.go does.
package backbone

import (
	"context"
	"slices"

	"egolens/server/internal/network/onnx"
	"egolens/server/internal/network/safetensors"
	"egolens/shared/feature"
)

// The ends of every graph.
const (
	Input  = "pictures" // uint8: picture, row, column, colour
	Output = "vectors"  // float32: picture, value
)

// definition is what the server must know of a built-in network besides its feature.Backbone.
type definition struct {
	source Source
	// grid adds the network, from normalised pictures to its last grid. Both
	// are float and ordered by picture, row, column and channel.
	grid func(b *builder, pictures onnx.Value) onnx.Value
	// head is nil for a backbone without Heads.
	head head
	// integers is the narrowest of Int7 and Int8 in which the network stays accurate. It is empty if neither speeds it up.
	integers Precision
}

// head adds one of a backbone's Heads to its last grid, and returns a row for each picture.
type head func(b *builder, layer feature.Layer, grid onnx.Value) onnx.Value

// builtIn holds the definition of each of feature.Backbones and of Text, by name.
var builtIn = map[string]definition{}

// Narrowest returns the precision with the fewest bits that suits a network. It is Float32 if integers speed up no part of it.
func Narrowest(network feature.Network) Precision {
	if network == Text {
		return builtIn[network.Backbone].integers
	}
	for _, precision := range []Precision{Int8, Int7} {
		if slices.ContainsFunc(network.Shape().Parts(network.Layer), func(part feature.Member) bool { return builtIn[part.Name].integers == precision }) {
			return precision
		}
	}
	return Float32
}

// Graph returns the ONNX file that computes a network of a built-in backbone, or Text.
func (w Weights) Graph(ctx context.Context, network feature.Network, precision Precision) ([]byte, error) {
	if network == Text {
		return w.textGraph(ctx, precision)
	}
	b := &builder{Graph: new(onnx.Graph), precision: precision}
	whole := network.Shape()
	input := b.input(whole.Side)
	var vectors []onnx.Value
	for _, part := range whole.Parts(network.Layer) {
		err := w.use(ctx, part.Name, part.Layer, func(tensors map[string]safetensors.Tensor, release func()) {
			d := builtIn[part.Name]
			b.backbone, b.tensors, b.release = part.Backbone, tensors, release
			vectors = append(vectors, b.layer(part.Layer, d.grid(b, b.normalise(input)), d.head))
		})
		if err != nil {
			return nil, err
		}
	}
	if whole.Members != nil {
		vectors[0] = b.join(whole.Members, vectors)
	}
	b.Output(Output, vectors[0])
	return b.Bytes(), nil
}
