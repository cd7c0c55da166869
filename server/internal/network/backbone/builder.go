package backbone

import (
	"slices"

	"github.com/x448/float16"

	"egolens/server/internal/network/onnx"
	"egolens/server/internal/network/safetensors"
	"egolens/shared/feature"
)

// Precision is the arithmetic inside a graph.
type Precision string

// The precisions.
const (
	Float32 Precision = "float32"
	Float16 Precision = "float16"
	// Int8 has eight bits a weight.
	Int8 Precision = "int8"
	// Int7 has seven. Without VNNI, x86 adds pairs of products in 16 bits,
	// and with 8-bit weights those sums overflow unless a slower kernel is used.
	Int7 Precision = "int7"
)

// builder adds a network to a graph. Its tensors have matched a checksum, so
// their names and shapes need no checking.
type builder struct {
	*onnx.Graph
	precision Precision
	// The network that is being added, and its weights.
	backbone feature.Backbone
	tensors  map[string]safetensors.Tensor
	// release takes the tensors that have been read out of memory. They can be read again.
	release func()

	hadamard onnx.Value // the matrix of rotate, once it is needed
}

// input declares the graph's pictures, and returns them as floats from 0 to 255.
func (b *builder) input(side int) onnx.Value {
	return b.cast(b.Input(Input, onnx.Uint8, -1, side, side, 3), b.float())
}

// normalise gives pictures the range and the order of colours that the backbone takes.
func (b *builder) normalise(pictures onnx.Value) onnx.Value {
	side, n := b.backbone.Side, b.backbone.Normalisation
	var scale, shift [3]float32
	for c := range scale {
		scale[c], shift[c] = 1/(255*n.Deviation[c]), -n.Mean[c]/n.Deviation[c]
	}
	// Broadcasting is many times faster over whole rows than over three colours.
	x := b.Op("Mul", nil, b.reshape(pictures, -1, 3*side), b.floats(slices.Repeat(scale[:], side), 3*side))
	x = b.Op("Add", nil, x, b.floats(slices.Repeat(shift[:], side), 3*side))
	x = b.reshape(x, -1, side, side, 3)
	if n.BGR {
		x = b.Op("Gather", onnx.Attrs{"axis": 3}, x, b.Ints(2, 1, 0))
	}
	return x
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

// linear applies a fully connected layer to each row of a matrix.
func (b *builder) linear(name string, x onnx.Value) onnx.Value {
	if b.integer() {
		return b.integerLinear(name, x)
	}
	return b.floatLinear(name, x)
}

func (b *builder) floatLinear(name string, x onnx.Value) onnx.Value {
	defer b.release()
	weights := b.tensors[name+".weight"]
	return b.Op("Gemm", onnx.Attrs{"transB": 1}, x, b.floats(weights.Floats(), weights.Shape[0], weights.RowLen()), b.tensor(name+".bias"))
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
