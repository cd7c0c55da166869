package feature

import "math"

// Picture is a frame or a flow picture as a backbone takes it: a square of
// pixels, row by row, each a red, a green and a blue byte.
type Picture []byte

// PictureLen is the length of a Picture of that side.
func PictureLen(side int) int { return 3 * side * side }

// Side is the picture's width and height in pixels.
func (p Picture) Side() int { return int(math.Sqrt(float64(len(p) / 3))) }

// Sample is the vector of one moment.
type Sample struct {
	// Time is in seconds: from the start of a video, or on the clock of a
	// series of photos.
	Time   float64
	Vector []float32
}

// Cosine returns the cosine of the angle between two vectors of one length.
func Cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}
