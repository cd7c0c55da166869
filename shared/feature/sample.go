package feature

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
