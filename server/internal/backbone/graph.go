// Package backbone turns the weights that a network's publisher offers into an
// ONNX graph that takes pictures as bytes and gives one vector for each.
package backbone

import (
	"context"
	"slices"

	"github.com/x448/float16"

	"egolens/server/internal/onnx"
	"egolens/server/internal/safetensors"
	"egolens/shared/feature"
)

// The ends of every graph.
const (
	Input  = "pictures" // uint8: picture, row, column, colour
	Output = "vectors"  // float32: picture, value
)

// Precision is the arithmetic inside a graph.
type Precision string

// The precisions.
const (
	Float32 Precision = "float32"
	Float16 Precision = "float16"
	// Int8 has eight bits a weight.
	Int8 Precision = "int8"
	// Int7 has seven. Without VNNI, x86 adds pairs of byte products in 16 bits,
	// which saturate at eight.
	Int7 Precision = "int7"
)

// architecture is how a built-in network is put together.
type architecture struct {
	// grid adds the network, from normalised pictures to its last grid. Both
	// are float and ordered by picture, row, column and channel.
	grid func(b *builder, pictures onnx.Value) onnx.Value
	// integer says that the network stays accurate, and gains, in integers.
	integer bool
}

var architectures = map[string]architecture{
	"vgg16":           {vgg16, true},
	"mobilenetv3":     {mobileNetV3, false},
	"efficientnet-b0": {efficientNetB0, false},
	"dinov2-small":    {dinoV2, true},
}

// SuitsIntegers reports whether Int8 and Int7 speed up any part of a backbone.
func SuitsIntegers(backbone feature.Backbone) bool {
	return slices.ContainsFunc(backbone.Parts(), func(part feature.Backbone) bool { return architectures[part.Name].integer })
}

// Graph returns the ONNX file that computes a layer of a built-in backbone.
func (w Weights) Graph(ctx context.Context, backbone feature.Backbone, layer feature.Layer, precision Precision) ([]byte, error) {
	b := &builder{Graph: new(onnx.Graph), precision: precision}
	pictures := b.pictures(feature.ImageNet)
	layers := []feature.Layer{layer}
	if layer == feature.MeanMMSP {
		layers = []feature.Layer{feature.Mean, feature.MMSP}
	}
	vectors := make([]onnx.Value, len(layers))
	for i, part := range backbone.Parts() {
		err := w.Use(ctx, part.Name, layers[i], func(tensors map[string]safetensors.Tensor) {
			b.tensors = tensors
			vectors[i] = b.layer(layers[i], part, architectures[part.Name].grid(b, pictures), b.vgg16Dense)
		})
		if err != nil {
			return nil, err
		}
	}
	if layer == feature.MeanMMSP {
		vectors[0] = b.meanMMSP(vectors[0], vectors[1])
	}
	b.Output(Output, vectors[0])
	return b.Bytes(), nil
}

// builder adds a network to a graph. Its tensors have matched a checksum, so
// their names and shapes need no checking.
type builder struct {
	*onnx.Graph
	tensors   map[string]safetensors.Tensor
	precision Precision
}

// pictures declares the input and returns it normalised.
func (b *builder) pictures(n feature.Normalisation) onnx.Value {
	var scale, shift [3]float32
	for c := range scale {
		scale[c], shift[c] = 1/(255*n.Deviation[c]), -n.Mean[c]/n.Deviation[c]
	}
	// Broadcasting is many times faster over whole rows than over three colours.
	const rowLen = 3 * feature.Side
	x := b.Input(Input, onnx.Uint8, -1, feature.Side, feature.Side, 3)
	x = b.reshape(b.cast(x, b.float()), -1, rowLen)
	x = b.Op("Mul", nil, x, b.floats(slices.Repeat(scale[:], feature.Side), rowLen))
	x = b.Op("Add", nil, x, b.floats(slices.Repeat(shift[:], feature.Side), rowLen))
	return b.reshape(x, -1, feature.Side, feature.Side, 3)
}

// float is the type of whatever is not computed in integers.
func (b *builder) float() onnx.Type {
	if b.precision == Float16 {
		return onnx.Float16
	}
	return onnx.Float32
}

// floats adds a constant of the type that float returns.
func (b *builder) floats(values []float32, shape ...int) onnx.Value {
	if b.precision != Float16 {
		return onnx.Constant(b.Graph, values, shape...)
	}
	halves := make([]float16.Float16, len(values))
	for i, value := range values {
		halves[i] = float16.Fromfloat32(value)
	}
	return onnx.Constant(b.Graph, halves, shape...)
}

// tensor adds a tensor of the publisher's, unchanged.
func (b *builder) tensor(name string) onnx.Value {
	return b.floats(b.tensors[name].Floats(), b.tensors[name].Shape...)
}

func (b *builder) cast(x onnx.Value, to onnx.Type) onnx.Value {
	return b.Op("Cast", onnx.Attrs{"to": to}, x)
}

func (b *builder) reshape(x onnx.Value, shape ...int) onnx.Value {
	return b.Op("Reshape", nil, x, b.Ints(shape...))
}

// ONNX's convolutions take channels first. Where a provider computes with them
// last, ONNX Runtime removes these transposes.
func (b *builder) channelsFirst(x onnx.Value) onnx.Value {
	return b.Op("Transpose", onnx.Attrs{"perm": []int{0, 3, 1, 2}}, x)
}

func (b *builder) channelsLast(x onnx.Value) onnx.Value {
	return b.Op("Transpose", onnx.Attrs{"perm": []int{0, 2, 3, 1}}, x)
}

// convolution returns the attributes of a convolution that pads a square
// kernel so that only its stride shrinks the picture.
func convolution(kernel, stride int) onnx.Attrs {
	return onnx.Attrs{
		"kernel_shape": []int{kernel, kernel},
		"strides":      []int{stride, stride},
		"pads":         slices.Repeat([]int{kernel / 2}, 4),
	}
}
