package backbone

import (
	"fmt"

	"egolens/server/internal/onnx"
	"egolens/shared/feature"
)

// vgg16Blocks lists the convolutions between the max-poolings: each one's index
// in the publisher's file, and the largest activation that it has been seen to
// give on photos and flow pictures.
var vgg16Blocks = [][]struct {
	index int
	peak  float32
}{
	{{0, 14}, {2, 29}},
	{{5, 40}, {7, 74}},
	{{10, 67}, {12, 69}, {14, 105}},
	{{17, 112}, {19, 73}, {21, 48}},
	{{24, 44}, {26, 35}, {28, 20}},
}

// headroom is how far above its peak an integer activation can go unclipped.
const headroom = 1.3

// The names of VGG16's fully connected layers in the publisher's file.
const (
	VGG16FC6 = "pre_logits.fc1"
	VGG16FC7 = "pre_logits.fc2"
)

var halve = onnx.Attrs{"kernel_shape": []int{2, 2}, "strides": []int{2, 2}}

func vgg16(b *builder, x onnx.Value) onnx.Value {
	if b.integer() {
		return vgg16Integer(b, x)
	}
	x = b.channelsFirst(x)
	for _, block := range vgg16Blocks {
		for _, conv := range block {
			name := fmt.Sprint("features.", conv.index)
			x = b.Op("Relu", nil, b.Op("Conv", convolution(3, 1), x, b.tensor(name+".weight"), b.tensor(name+".bias")))
		}
		x = b.Op("MaxPool", halve, x)
	}
	return b.channelsLast(x)
}

// vgg16Integer needs no ReLU: bytes that start at zero cut off the negatives.
func vgg16Integer(b *builder, pictures onnx.Value) onnx.Value {
	// Normalised pixels lie between -2.12 and 2.64.
	x := b.quantise(pictures, 2.64/141, 114)
	x.bytes = b.channelsFirst(x.bytes)
	for _, block := range vgg16Blocks {
		for _, conv := range block {
			x = b.integerConv(fmt.Sprint("features.", conv.index), x, headroom*conv.peak/255)
		}
		x.bytes = b.Op("MaxPool", halve, x.bytes)
	}
	x.bytes = b.channelsLast(x.bytes)
	return b.dequantise(x)
}

func (b *builder) vgg16Dense(layer feature.Layer, stacked onnx.Value) onnx.Value {
	fc6 := b.Op("Relu", nil, b.linear(VGG16FC6, stacked))
	if layer == feature.FC6 {
		return fc6
	}
	return b.Op("Relu", nil, b.linear(VGG16FC7, fc6))
}

// linear applies a fully connected layer to each row of a matrix.
func (b *builder) linear(name string, x onnx.Value) onnx.Value {
	if b.integer() {
		return b.integerLinear(name, x)
	}
	weights := b.tensors[name+".weight"]
	return b.Op("Gemm", onnx.Attrs{"transB": 1}, x, b.floats(weights.Floats(), weights.Shape[0], weights.RowLen()), b.tensor(name+".bias"))
}
