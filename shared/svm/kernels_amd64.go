package svm

import "gonum.org/v1/gonum/blas/gonum"

// Dot returns x·y. The vectors have one length.
func Dot(x, y []float32) float32 { return gonum.Implementation{}.Sdot(len(x), x, 1, y, 1) }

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
