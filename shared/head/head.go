// Package head describes the fine-tuning of VGG16's fully connected layers.
// The arithmetic needs ONNX Runtime, so only the commands have a Tuner.
package head

import (
	"context"
	"encoding"
)

// Options says how to fine-tune.
type Options struct {
	// LastOnly keeps FC6 and FC7 as published, and trains the last layer alone.
	LastOnly bool
	// Alone trains a last layer that reads the vectors themselves. They may then
	// be of any backbone and layer, and come back as each Output's FC6.
	Alone bool
	Seed  uint64
}

// Tuner makes heads. It is safe for concurrent use.
type Tuner interface {
	// Tune trains a head on VGG16's unscaled pool5 vectors, whose labels are
	// below classes.
	Tune(ctx context.Context, pool5 [][]float32, labels []int, classes int, opts Options) (Head, error)
	// Load reads what a Head marshalled.
	Load(ctx context.Context, data []byte) (Head, error)
}

// Head is FC6, FC7 and a last layer with an output for each activity.
type Head interface {
	// Run returns an Output for each vector. A call reads all the weights
	// once, so it pays to pass many vectors.
	Run(pool5 [][]float32) ([]Output, error)
	encoding.BinaryMarshaler
}

// Output is what a head makes of one picture.
type Output struct {
	FC6  []float32
	Prob []float32 // the softmax over the activities
}
