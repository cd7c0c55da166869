package diary

import (
	"math"
	"math/rand/v2"

	"egolens/shared/vec"
)

// SketchLen is the number of bytes in a Sketch.
const SketchLen = 256

// sketchScale puts five standard deviations of a unit vector's values within a byte.
const sketchScale = 400

// Sketch is a short form of a vector that keeps its Likeness to others, to within
// about 0.06. Each byte is a signed value.
type Sketch [SketchLen]byte

// NewSketch returns the count sketch of a vector's signed square roots. Libraries
// hold sketches, so their values must never change.
func NewSketch(vector []float32) (sketch Sketch) {
	var sums [SketchLen]float32
	signs := rand.NewPCG(1, 1)
	vec.CountSketch(sums[:], vector, root, func(i int) (int, float32) { return i % SketchLen, float32(int(signs.Uint64()&2) - 1) })
	scale(sums[:], sketchScale/length(sums[:]))
	for i, sum := range sums {
		sketch[i] = byte(int8(max(-127, min(127, math.Round(float64(sum))))))
	}
	return sketch
}

// Likeness estimates the Likeness of the sketches' vectors.
func (s *Sketch) Likeness(other *Sketch) float64 {
	var dot int32
	for i := range s {
		dot += int32(int8(s[i])) * int32(int8(other[i]))
	}
	return float64(dot) / (sketchScale * sketchScale)
}

// Vector returns the sketch as a vector of about unit length.
func (s *Sketch) Vector() []float32 {
	vector := make([]float32, SketchLen)
	for i, value := range s {
		vector[i] = float32(int8(value)) / sketchScale
	}
	return vector
}

// Likeness is the cosine between the signed square roots of two vectors of one
// length. The roots keep a few strong channels from deciding alone.
func Likeness(a, b []float32) float64 {
	var ab float64
	aa, bb := 1e-30, 1e-30
	for i := range a {
		ab += float64(root(a[i] * b[i]))
		aa += math.Abs(float64(a[i]))
		bb += math.Abs(float64(b[i]))
	}
	return ab / math.Sqrt(aa*bb)
}

func root(value float32) float32 {
	return float32(math.Copysign(math.Sqrt(math.Abs(float64(value))), float64(value)))
}
