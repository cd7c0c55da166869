package feature

import "math"

// Side is the width and height, in pixels, of what a backbone looks at.
const Side = 224

// PictureLen is the length of a Picture.
const PictureLen = Side * Side * 3

// Picture is a frame or a flow picture as a backbone takes it: Side rows of
// Side pixels, each a red, a green and a blue byte.
type Picture []byte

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
