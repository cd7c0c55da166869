package diary

import (
	"math"
	"math/rand/v2"
)

// SketchLen is the number of bytes in a Sketch.
const SketchLen = 256

// sketchScale puts five standard deviations of a unit vector's values within a byte.
const sketchScale = 400

// Sketch is a short form of a vector that keeps its angles to others, to within
// a cosine of about 0.06. Each byte is a signed value.
type Sketch [SketchLen]byte

// NewSketch folds a vector's values together under fixed random signs, as in
// the count sketch of Charikar et al. 2002.
func NewSketch(vector []float32) (sketch Sketch) {
	var sums [SketchLen]float32
	signs := rand.NewPCG(1, 1)
	for i, value := range vector {
		sums[i%SketchLen] += value * float32(int(signs.Uint64()&2)-1)
	}
	scale(sums[:], sketchScale/length(sums[:]))
	for i, sum := range sums {
		sketch[i] = byte(int8(max(-127, min(127, math.Round(float64(sum))))))
	}
	return sketch
}

// Cosine estimates the cosine of the angle between the sketches' vectors.
func (s *Sketch) Cosine(other *Sketch) float64 {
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

// Cosine returns the cosine of the angle between two vectors of one length.
func Cosine(a, b []float32) float64 {
	var dot float64
	for i := range a {
		dot += float64(a[i]) * float64(b[i])
	}
	return dot / (length(a) * length(b))
}
