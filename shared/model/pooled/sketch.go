package pooled

import (
	"math/bits"

	"egolens/shared/vec"
)

// SketchLen is the length of the sketch of a vector. It is short enough that the
// vector cannot be recovered, so a model file may hold the sketch of a single example.
func SketchLen(vectorLen int) int { return min((vectorLen+3)/4, 2048) }

// Sketch returns the count sketch of a vector less its own mean, scaled to unit
// length. The dot product of two sketches estimates the vectors' correlation.
// Model files hold sketches, so their values must never change.
func Sketch(vector []float32) []float32 {
	if vector == nil {
		return nil
	}
	var sum float64
	for _, value := range vector {
		sum += float64(value)
	}
	mean, sketch := float32(sum/float64(len(vector))), make([]float32, SketchLen(len(vector)))
	vec.CountSketch(sketch, vector, func(value float32) float32 { return value - mean }, func(i int) (int, float32) {
		hash := uint64(i+1) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
		at, rest := bits.Mul32(uint32(hash>>32), uint32(len(sketch)))
		return int(at), float32(int32(rest>>30&2) - 1)
	})
	vec.Normalise(1, sketch)
	return sketch
}

// Sketched gives the row its sketches, and returns it.
func (r *Row) Sketched() *Row {
	for s, vector := range r.Vectors {
		r.Sketches[s] = Sketch(vector)
	}
	return r
}
