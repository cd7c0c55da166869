package backbone

import (
	"math/bits"

	"egolens/server/internal/network/onnx"
)

// In a large transformer a few channels hold values hundreds of times the size of the
// rest, which would then all round to zero. So a layer's input and its weights are both
// rotated by a Hadamard matrix, as in QuaRot (Ashkboos et al., 2024). That leaves their
// product as it was, spreads each outlier over many channels, and needs no sample of data.

// rotatedChannels is how many neighbouring channels are rotated together. It is a power of four.
const rotatedChannels = 64

// rotate multiplies each group of a matrix's columns by the inverse of what rotateRow applies.
func (b *builder) rotate(x onnx.Value, width int) onnx.Value {
	const n = rotatedChannels
	if b.hadamard == "" {
		matrix := make([]float32, n*n)
		for i := range matrix {
			matrix[i] = float32(1-2*(bits.OnesCount(uint(i/n&(i%n)))%2)) / n
		}
		b.hadamard = b.floats(matrix, n, n)
	}
	return b.reshape(b.Op("MatMul", nil, b.reshape(x, -1, n), b.hadamard), -1, width)
}

// rotateRow applies the fast Walsh-Hadamard transform, two stages at a time, to each group of a row's values.
func rotateRow(row []float32) {
	for ; len(row) > 0; row = row[rotatedChannels:] {
		v := (*[rotatedChannels]float32)(row)
		for step := 1; step < len(v); step *= 4 {
			for start := 0; start < len(v); start += 4 * step {
				for i := start; i < start+step; i++ {
					p, q, r, s := &v[i], &v[i+step], &v[i+2*step], &v[i+3*step]
					a, b, c, d := *p+*q, *p-*q, *r+*s, *r-*s
					*p, *q, *r, *s = a+c, b+d, a-c, b-d
				}
			}
		}
	}
}

// rotatedLinears is integerLinear, after a rotation, for several layers that have one input.
func (b *builder) rotatedLinears(x onnx.Value, names ...string) (outputs []onnx.Value) {
	q := b.OpN(3, "DynamicQuantizeLinear", nil, b.rotate(x, b.tensors[names[0]+".weight"].RowLen()))
	for _, name := range names {
		outputs = append(outputs, b.Op("Add", nil, b.integerProduct(name, q, rotateRow), b.tensor(name+".bias")))
	}
	return outputs
}

// rowwiseLinear is rotatedLinears for one layer whose input has outlying rows too. Each row is rounded at its own scale.
func (b *builder) rowwiseLinear(name string, x onnx.Value) onnx.Value {
	x = b.rotate(x, b.tensors[name+".weight"].RowLen())
	rows := onnx.Attrs{"axes": []int{1}}
	largest := b.Op("Max", nil, b.Op("ReduceMax", rows, x), b.Op("Neg", nil, b.Op("ReduceMin", rows, x)), onnx.Scalar[float32](b.Graph, 1e-12))
	step, zero := onnx.Scalar[float32](b.Graph, 1.0/127), onnx.Scalar[uint8](b.Graph, 128)
	q := []onnx.Value{b.Op("QuantizeLinear", nil, b.Op("Div", nil, x, largest), step, zero), step, zero}
	return b.Op("Add", nil, b.Op("Mul", nil, b.integerProduct(name, q, rotateRow), largest), b.tensor(name+".bias"))
}
