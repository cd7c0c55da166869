package backbone

import (
	"math"
	"runtime"
	"sync"

	"egolens/server/internal/network/onnx"
	"egolens/server/internal/network/safetensors"
)

// quantised is a tensor whose values are step * (byte - zero).
type quantised struct {
	bytes onnx.Value
	step  float32
	zero  uint8
}

func (b *builder) integer() bool { return b.precision == Int8 || b.precision == Int7 }

func (b *builder) quantise(x onnx.Value, step float32, zero uint8) quantised {
	return quantised{b.Op("QuantizeLinear", nil, x, onnx.Scalar(b.Graph, step), onnx.Scalar(b.Graph, zero)), step, zero}
}

func (b *builder) dequantise(x quantised) onnx.Value {
	return b.Op("DequantizeLinear", nil, x.bytes, onnx.Scalar(b.Graph, x.step), onnx.Scalar(b.Graph, x.zero))
}

// integerConv applies a convolution whose output goes up from zero by step.
// The runtime's fast kernel takes channels in fours, so a picture gets a fourth
// colour that counts for nothing.
func (b *builder) integerConv(name string, x quantised, step float32) quantised {
	shape := b.tensors[name+".weight"].Shape
	weights, steps := b.roundRows(b.tensors[name+".weight"], nil)
	if shape[1] == 3 {
		x.bytes = b.channelsFirst(b.Op("Pad", nil, b.channelsLast(x.bytes), b.Ints(0, 0, 0, 0, 0, 0, 0, 1)))
		shape, weights = []int{shape[0], 4, shape[2], shape[3]}, widen(weights, shape[0], 4*shape[2]*shape[3])
	}
	bias := make([]int32, len(steps))
	for i, value := range b.tensors[name+".bias"].Floats() {
		bias[i] = int32(math.Round(float64(value / (x.step * steps[i]))))
	}
	g := b.Graph
	return quantised{step: step, bytes: b.Op("QLinearConv", convolution(shape[2], 1),
		x.bytes, onnx.Scalar(g, x.step), onnx.Scalar(g, x.zero),
		onnx.Constant(g, weights, shape...), onnx.Constant(g, steps, len(steps)), onnx.Scalar[int8](g, 0),
		onnx.Scalar(g, step), onnx.Scalar[uint8](g, 0), onnx.Constant(g, bias, len(bias)))}
}

// widen adds zeros to the rows of a matrix until they have that width.
func widen(matrix []int8, rows, width int) []int8 {
	wide, narrow := make([]int8, rows*width), len(matrix)/rows
	for i := range rows {
		copy(wide[i*width:], matrix[i*narrow:][:narrow])
	}
	return wide
}

// integerLinear applies a fully connected layer to a float matrix, whose range
// is measured in each run.
func (b *builder) integerLinear(name string, x onnx.Value) onnx.Value {
	return b.Op("Add", nil, b.integerProduct(name, b.OpN(3, "DynamicQuantizeLinear", nil, x), nil), b.tensor(name+".bias"))
}

// integerProduct multiplies a matrix, given as its bytes, its step and its zero,
// by a layer's weights. If adjust is not nil, it first changes each of their rows.
func (b *builder) integerProduct(name string, x []onnx.Value, adjust func(row []float32)) onnx.Value {
	tensor := b.tensors[name+".weight"]
	weights, steps := b.roundRows(tensor, adjust)
	g, rows := b.Graph, len(steps)
	return b.RuntimeOp("QGemm", onnx.Attrs{"transB": 1}, x[0], x[1], x[2],
		onnx.Constant(g, weights, rows, tensor.RowLen()), onnx.Constant(g, steps, rows), onnx.Constant(g, make([]int8, rows), rows))
}

// roundRows rounds a tensor on all cores, with one step for each row.
func (b *builder) roundRows(tensor safetensors.Tensor, adjust func(row []float32)) (weights []int8, steps []float32) {
	defer b.release()
	limit := int8(127)
	if b.precision == Int7 {
		limit = 63
	}
	rows, width, workers := tensor.Shape[0], tensor.RowLen(), runtime.GOMAXPROCS(0)
	weights, steps = make([]int8, rows*width), make([]float32, rows)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			row := make([]float32, width)
			for i := worker; i < rows; i += workers {
				if tensor.Row(row, i); adjust != nil {
					adjust(row)
				}
				steps[i] = Round(weights[i*width:][:width], row, limit)
			}
		})
	}
	group.Wait()
	return weights, steps
}

// Round fills dst with whole numbers from -limit to limit that give values when
// multiplied by the step it returns.
func Round(dst []int8, values []float32, limit int8) (step float32) {
	const sign = 1 << 31
	largest := math.Float32bits(1e-20) // keeps the step of all zeros usable
	for _, value := range values {
		largest = max(largest, math.Float32bits(value)&^sign) // the bits of positive floats sort as they do
	}
	step = math.Float32frombits(largest) / float32(limit)
	perStep := 1 / step
	for i, value := range values {
		dst[i] = int8(int32(value*perStep+128.5) - 128)
	}
	return step
}
