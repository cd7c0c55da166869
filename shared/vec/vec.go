// Package vec is arithmetic on vectors of float32, as fast as each target allows.
package vec

import "math"

// Finite reports whether x holds only numbers, and its squared length is one too.
func Finite(x []float32) bool { return Dot(x, x) <= math.MaxFloat32 }

// Scale multiplies dst by a factor.
func Scale(dst []float32, factor float32) {
	for i := range dst {
		dst[i] *= factor
	}
}

// Normalise scales all the vectors by one factor, so that the squares of their
// values sum to square. Zero stays zero.
func Normalise(square float64, vectors ...[]float32) {
	var now float64
	for _, x := range vectors {
		now += float64(Dot(x, x))
	}
	if now == 0 {
		return
	}
	for _, x := range vectors {
		Scale(x, float32(math.Sqrt(square/now)))
	}
}

// CountSketch adds to dst the count sketch (Charikar et al. 2002) of x, after
// transform has been applied to each of its values. place is called for each
// index of x in turn, and gives that value an index in dst and a sign, +1 or −1.
// If the signs look random, the dot product of two sketches that were placed
// alike estimates that of their vectors.
func CountSketch(dst, x []float32, transform func(float32) float32, place func(i int) (at int, sign float32)) {
	for i, value := range x {
		at, sign := place(i)
		dst[at] += sign * transform(value)
	}
}
