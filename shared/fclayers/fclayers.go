// Package fclayers describes the fine-tuning of VGG16's fully connected layers.
// The arithmetic needs ONNX Runtime, so only the commands have a Tuner.
package fclayers

import (
	"context"
	"encoding"
)

// Options says how to fine-tune.
type Options struct {
	// LastOnly keeps FC6 and FC7 as published, and trains only the last layer.
	LastOnly bool
	// Alone leaves out FC6 and FC7, and trains a last layer that reads the
	// vectors themselves. They may then be of any backbone and layer, and come
	// back unchanged as each Output's FC6.
	Alone bool
	Seed  uint64
}

// Tuner trains and loads Layers. It is safe for concurrent use.
type Tuner interface {
	// Tune trains on VGG16's unscaled pool5 vectors. Each label is a number
	// from 0 to classes − 1.
	Tune(ctx context.Context, pool5 [][]float32, labels []int, classes int, opts Options) (Layers, error)
	// Load reads what Layers marshalled.
	Load(ctx context.Context, data []byte) (Layers, error)
}

// Layers are FC6, FC7 and a last layer with an output for each activity.
type Layers interface {
	// Run returns an Output for each vector. A call reads all the weights
	// once, so it pays to pass many vectors.
	Run(pool5 [][]float32) ([]Output, error)
	encoding.BinaryMarshaler
}

// Output is what the layers make of one picture.
type Output struct {
	FC6  []float32
	Prob []float32 // the softmax over the activities
}
