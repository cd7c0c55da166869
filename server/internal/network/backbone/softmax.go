package backbone

import "egolens/server/internal/network/onnx"

// portableSoftmax applies a softmax to rows of that width, with the same result on any x86 processor that has AVX2.
//
// The runtime's Softmax adds a row in an order that depends on the processor. Rounding to integers then
// magnifies a difference in the last bit until it changes about one answer in a hundred. So the order is
// fixed here, as that of the AVX-512 kernel: into 16 lanes, then into 8, then neighbours in pairs.
func (b *builder) portableSoftmax(x onnx.Value, width int) onnx.Value {
	x = b.Op("Exp", nil, b.Op("Sub", nil, x, b.Op("ReduceMax", onnx.Attrs{"axes": []int{-1}}, x)))
	sums := x
	for lanes := 16; lanes > 0; width, lanes = lanes, lanes/2 {
		ones := make([]float32, width*lanes)
		for i := range width {
			lane := i % lanes
			if lanes < 8 {
				lane = i / 2
			}
			ones[i*lanes+lane] = 1
		}
		sums = b.Op("MatMul", nil, sums, b.floats(ones, width, lanes))
	}
	return b.Op("Mul", nil, x, b.Op("Reciprocal", nil, sums))
}
