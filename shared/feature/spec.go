// Package feature says what a vector is: the spec that made it, the regions
// it summarises and the sample that carries it.
package feature

import (
	"errors"
	"fmt"
)

// Layer names the part of a backbone that a vector is read from.
type Layer string

// The layers. The fully connected ones exist only in networks that have them.
const (
	MMSP    Layer = "mmsp"     // the means, then the maxima, of six regions of the last grid
	Mean    Layer = "mean"     // the last grid's mean over the whole picture
	Pool5   Layer = "pool5"    // the last grid, stacked by channel, then row, then column
	FC6     Layer = "fc6"      // the first fully connected layer
	FC7     Layer = "fc7"      // the second, scaled to unit length
	MMSPFC7 Layer = "mmsp+fc7" // MMSP, then FC7
	// MeanMMSP is the mean of Pair's first network, then the MMSP of its second
	// with each part less its own mean. Each of the two has unit length.
	MeanMMSP Layer = "mean+mmsp"
)

// IsDense reports whether the layer needs the fully connected layers.
func (l Layer) IsDense() bool { return l == FC6 || l == FC7 || l == MMSPFC7 }

// Streams says which pictures of a sample pass through the backbone.
type Streams string

// The choices of streams. A vector of both holds appearance, then motion.
const (
	Appearance Streams = "appearance"
	Motion     Streams = "motion"
	Both       Streams = "both"
)

// HasAppearance reports whether the frame passes through the backbone.
func (s Streams) HasAppearance() bool { return s == Appearance || s == Both }

// HasMotion reports whether the flow picture passes through the backbone.
func (s Streams) HasMotion() bool { return s == Motion || s == Both }

// List returns the single streams, in the order of a vector.
func (s Streams) List() []Streams {
	if s == Both {
		return []Streams{Appearance, Motion}
	}
	return []Streams{s}
}

// Count is the number of streams.
func (s Streams) Count() int {
	if s == Both {
		return 2
	}
	return 1
}

// FlowMethod names an optical flow algorithm.
type FlowMethod string

// The flow methods.
const (
	Farneback FlowMethod = "farneback"
	DIS       FlowMethod = "dis"
)

// Flow says how the flow picture is made.
type Flow struct {
	Method FlowMethod `json:"method"`
	// Steady subtracts the camera's own motion.
	Steady bool `json:"steady,omitzero"`
}

// Spec says what made a vector. Vectors can be compared only when their specs
// are equal. Device and precision are left out, so that a model moves between
// machines.
type Spec struct {
	Backbone string  `json:"backbone"`
	Layer    Layer   `json:"layer"`
	Streams  Streams `json:"streams"`
	// Flow is zero when there is no motion stream.
	Flow Flow `json:"flow,omitzero"`
	// Custom is zero unless the backbone is ONNX.
	Custom Custom `json:"custom,omitzero"`
}

// Network returns the network of one stream, Appearance or Motion.
func (s Spec) Network(Streams) Network {
	return Network{Backbone: s.Backbone, Layer: s.Layer, Custom: s.Custom}
}

// Slice returns the values that some of the spec's streams have in a vector.
func (s Spec) Slice(vector []float32, streams Streams) []float32 {
	start, end := 0, s.Len()
	switch {
	case streams == s.Streams:
	case streams == Appearance:
		end = s.Network(Appearance).Len()
	case streams == Motion:
		start = s.Network(Appearance).Len()
	default:
		return nil
	}
	return vector[start:end:end]
}

// Appearance returns the spec of the appearance stream alone.
func (s Spec) Appearance() Spec {
	s.Streams, s.Flow = Appearance, Flow{}
	return s
}

// StreamLen is the number of values that one stream adds to a vector.
func (s Spec) StreamLen() int { return s.Network(Appearance).Len() }

// Len is the number of values in a vector.
func (s Spec) Len() int { return s.StreamLen() * s.Streams.Count() }

// Validate reports why no extractor could make vectors of this spec.
func (s Spec) Validate() error {
	backbone, err := s.Network(Appearance).shape()
	switch {
	case err != nil:
		return err
	case s.Backbone == ONNX && s.Layer.IsDense() && backbone.Dense == 0:
		return fmt.Errorf("the layer %s needs the network's fully connected layer; name it with --onnx-dense", s.Layer)
	case backbone == Pair && s.Layer != MeanMMSP:
		return fmt.Errorf("%s has only the layer %s; for %q, name one network with --backbone", s.Backbone, MeanMMSP, s.Layer)
	case backbone.Len(s.Layer) == 0:
		return fmt.Errorf("%s has no layer %q; use mmsp, mean or pool5, or vgg16 for fc6 and fc7", s.Backbone, s.Layer)
	case !s.Streams.HasAppearance() && !s.Streams.HasMotion():
		return fmt.Errorf("unknown streams %q; use appearance, motion or both", s.Streams)
	case !s.Streams.HasMotion() && s.Flow != (Flow{}):
		return errors.New("flow settings need the motion stream; remove them, or use the streams motion or both")
	case s.Streams.HasMotion() && s.Flow.Method != Farneback && s.Flow.Method != DIS:
		return fmt.Errorf("unknown flow method %q; use farneback or dis", s.Flow.Method)
	}
	return nil
}

// String describes the spec for people.
func (s Spec) String() string {
	name := s.Backbone
	if name == ONNX {
		name = fmt.Sprintf("ONNX network %.8s", s.Custom.SHA256)
	}
	text := fmt.Sprintf("%s %s, %s", name, s.Layer, s.Streams)
	if s.Streams.HasMotion() {
		text += fmt.Sprintf(", %s flow", s.Flow.Method)
	}
	if s.Flow.Steady {
		text += " without the camera's motion"
	}
	return text
}
