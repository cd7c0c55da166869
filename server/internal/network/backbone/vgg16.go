package backbone

import (
	"fmt"

	"egolens/server/internal/network/onnx"
	"egolens/shared/feature"
)

func init() {
	builtIn["vgg16"] = definition{
		source: Source{Repository: "timm/vgg16.tv_in1k", Revision: "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f", Licence: "BSD-3-Clause", extents: []extent{
			{58_861_562, "d7d175e1efcf3c245e9f8f2dd2643071784a0867e18e7ace320ddc2836fae3ff"}, // the convolutions
			{553_432_986, "57b026918159a6bf9faf8405c3a551903768e7138989d9c6224a14227203fad8"},
		}},
		grid:     vgg16,
		head:     vgg16Head,
		integers: Int7,
	}
}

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
			x = relu(b, b.Op("Conv", convolution(3, 1), x, b.tensor(name+".weight"), b.tensor(name+".bias")))
		}
		x = b.Op("MaxPool", halve, x)
	}
	return b.channelsLast(x)
}

// vgg16Integer needs no ReLU, because an unsigned byte cannot hold a negative value.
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

func vgg16Head(b *builder, layer feature.Layer, grid onnx.Value) onnx.Value {
	fc6 := relu(b, b.linear(VGG16FC6, b.flatten(grid)))
	if layer == feature.FC6 {
		return fc6
	}
	return relu(b, b.linear(VGG16FC7, fc6))
}
