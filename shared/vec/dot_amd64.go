package vec

import "gonum.org/v1/gonum/blas/gonum"

// Dot returns x·y. The vectors have one length.
func Dot(x, y []float32) (sum float32) {
	// gonum's order of summing, and so its rounding, depends on whether y starts at
	// a multiple of 16 bytes. Go leaves that to chance for the smallest allocations.
	if len(x) > 8 {
		return gonum.Implementation{}.Sdot(len(x), x, 1, y, 1)
	}
	for i, value := range x {
		sum += value * y[i]
	}
	return sum
}

// Dots returns the products of x0 and x1 with y0 and y1.
func Dots(x0, x1, y0, y1 []float32) [2][2]float32 {
	return [2][2]float32{{Dot(x0, y0), Dot(x0, y1)}, {Dot(x1, y0), Dot(x1, y1)}}
}

// AddScaled adds a × x to dst. The vectors have one length.
func AddScaled(dst []float32, a float32, x []float32) {
	gonum.Implementation{}.Saxpy(len(x), a, x, 1, dst, 1)
}

// Combine adds Σᵢ coefficients[i] × rows[i] to dst. The rows have its length.
func Combine(dst, coefficients []float32, rows [][]float32) {
	for i, row := range rows {
		AddScaled(dst, coefficients[i], row)
	}
}

// Max raises each value of dst to that of x, where that is greater. The vectors have one length.
func Max(dst, x []float32) {
	for i, value := range x[:len(dst)] {
		dst[i] = max(dst[i], value)
	}
}
