package backbone

import (
	"fmt"
	"math"

	"egolens/server/internal/network/onnx"
)

// MobileNetV3 and EfficientNet are both stacks of inverted residual blocks. Each
// block's width, kernel and parts are read from the tensors in timm's files.

// stage is a run of blocks. Its stride applies to the first of them only.
type stage struct {
	stride int
	// main follows a block's convolutions. The other two belong to its squeeze-and-excitation step.
	main, squeeze, gate activation
}

func (b *builder) stage(index int, s stage, x onnx.Value) onnx.Value {
	for i := 0; ; i++ {
		block := fmt.Sprintf("blocks.%d.%d.", index, i)
		if !b.has(block + "conv_dw") {
			return x
		}
		x = b.block(block, s, x)
		s.stride = 1
	}
}

// block expands the channels, filters each on its own, and projects them back.
// The first block of a network does not expand.
func (b *builder) block(block string, s stage, in onnx.Value) onnx.Value {
	x, width := in, b.shape(block + "conv_dw")[0]
	depthwiseNorm, projection, projectionNorm := "bn1", "conv_pw", "bn2"
	if b.has(block + "conv_pwl") {
		x, width = s.main(b, b.normedConv(block+"conv_pw", block+"bn1", 1, x)), b.shape(block + "conv_pw")[1]
		depthwiseNorm, projection, projectionNorm = "bn2", "conv_pwl", "bn3"
	}
	x = s.main(b, b.normedConv(block+"conv_dw", block+depthwiseNorm, s.stride, x))
	if b.has(block + "se.conv_reduce") {
		conv := func(name string, x onnx.Value) onnx.Value {
			return b.Op("Conv", convolution(1, 1), x, b.tensor(name+".weight"), b.tensor(name+".bias"))
		}
		squeezed := s.squeeze(b, conv(block+"se.conv_reduce", b.Op("GlobalAveragePool", nil, x)))
		x = b.Op("Mul", nil, x, s.gate(b, conv(block+"se.conv_expand", squeezed)))
	}
	x = b.normedConv(block+projection, block+projectionNorm, 1, x)
	if s.stride == 1 && b.shape(block + projection)[0] == width {
		x = b.Op("Add", nil, x, in)
	}
	return x
}

// normedConv applies a convolution with the batch normalisation after it folded in.
func (b *builder) normedConv(conv, norm string, stride int, x onnx.Value) onnx.Value {
	const epsilon = 1e-5
	part := func(name string) []float32 { return b.tensors[norm+"."+name].Floats() }
	gain, bias, mean, variance := part("weight"), part("bias"), part("running_mean"), part("running_var")
	for i := range gain {
		gain[i] /= float32(math.Sqrt(float64(variance[i]) + epsilon))
		bias[i] -= gain[i] * mean[i]
	}
	shape := b.shape(conv)
	attrs := convolution(shape[2], stride)
	if shape[1] == 1 {
		attrs["group"] = shape[0]
	}
	weights := scaleRows(b.tensors[conv+".weight"].Floats(), gain)
	return b.Op("Conv", attrs, x, b.floats(weights, shape...), b.floats(bias, len(bias)))
}

func (b *builder) shape(layer string) []int { return b.tensors[layer+".weight"].Shape }
func (b *builder) has(layer string) bool    { return b.shape(layer) != nil }

// scaleRows multiplies each row of a matrix by its gain, in place.
func scaleRows(matrix, gains []float32) []float32 {
	width := len(matrix) / len(gains)
	for i, gain := range gains {
		row := matrix[i*width:][:width]
		for j := range row {
			row[j] *= gain
		}
	}
	return matrix
}
