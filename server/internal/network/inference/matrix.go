package inference

import (
	"runtime"
	"sync"

	"egolens/server/internal/network/onnx"
)

// Matrix is float32 values in row-major order.
type Matrix struct {
	Rows, Columns int
	Values        []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, columns int) Matrix {
	return Matrix{rows, columns, make([]float32, rows*columns)}
}

// Row returns a row, which aliases m.
func (m Matrix) Row(i int) []float32 { return m.Slice(i, i+1).Values }

// Slice returns the rows from first up to end, which alias m.
func (m Matrix) Slice(first, end int) Matrix {
	return Matrix{end - first, m.Columns, m.Values[first*m.Columns : end*m.Columns : end*m.Columns]}
}

func (m Matrix) tensor() tensor { return tensorOf(m.Values, m.Rows, m.Columns) }

// The matrix products, on all cores of the CPU and with its widest vector
// instructions. Each fills dst, which must not alias a or b.
var (
	MulAB  = product(0, 0) // a b
	MulABt = product(0, 1) // a bᵀ
	MulAtB = product(1, 0) // aᵀ b
)

// product's session holds no weights, and lasts as long as the process.
func product(transposeA, transposeB int) func(dst, a, b Matrix) error {
	prepare := sync.OnceValues(func() (session, error) {
		var g onnx.Graph
		a, b := g.Input("a", onnx.Float32, -1, -1), g.Input("b", onnx.Float32, -1, -1)
		g.Output("product", g.Op("Gemm", onnx.Attrs{"transA": transposeA, "transB": transposeB}, a, b))
		return newSession(g.Bytes(), []string{"a", "b"}, []string{"product"}, runtime.GOMAXPROCS(0))
	})
	return func(dst, a, b Matrix) error {
		s, err := prepare()
		if err != nil {
			return err
		}
		return s.fill([]tensor{dst.tensor()}, a.tensor(), b.tensor())
	}
}
