// Package feature says what a vector is: the spec and the backbones that made it,
// the regions that it summarises and the sample that carries it.
package feature

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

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

// Union returns the streams that are in s or in other. The zero Streams has none.
func (s Streams) Union(other Streams) Streams {
	if s == "" || other == "" || s == other {
		return cmp.Or(s, other)
	}
	return Both
}

// List returns the single streams, in the order of a vector.
func (s Streams) List() []Streams {
	if s == Both {
		return []Streams{Appearance, Motion}
	}
	return []Streams{s}
}

// Count is the number of streams.
func (s Streams) Count() int { return len(s.List()) }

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
	// Levelled stretches the frames' contrast first, so that motion shows in dim
	// light, and leaves still whatever changed no more than noise does.
	Levelled bool `json:"levelled,omitzero"`
}

// Spec says what made a vector. Vectors can be compared only when their specs
// are equal. Device and precision are left out, so that a model moves between
// machines.
//
// Stored vectors are found by the JSON text of their spec. So the fields keep
// their order, and a new one is left out while it is zero.
type Spec struct {
	// Backbone, Layer, Custom and Side are the Network of every stream, unless MotionNetwork is set.
	Backbone string  `json:"backbone"`
	Layer    Layer   `json:"layer"`
	Streams  Streams `json:"streams"`
	// Flow is zero when there is no motion stream.
	Flow   Flow   `json:"flow,omitzero"`
	Custom Custom `json:"custom,omitzero"`
	Side   int    `json:"side,omitzero"`
	// MotionNetwork gives motion a network of its own in a spec of both streams.
	MotionNetwork Network `json:"motionNetwork,omitzero"`
	// A stream with a rate is computed at most that many times a second, and
	// keeps its last values in the samples between. With a rate of 0 it is
	// computed for every sample. Package schedule applies the rates.
	AppearanceRate float64 `json:"appearanceRate,omitzero"`
	MotionRate     float64 `json:"motionRate,omitzero"`
	// Levelled gives each frame the same brightness before its appearance is read.
	Levelled bool `json:"levelled,omitzero"`
}

// Network returns the network of one stream, Appearance or Motion.
func (s Spec) Network(stream Streams) Network {
	if stream == Motion && s.MotionNetwork != (Network{}) {
		return s.MotionNetwork
	}
	return Network{Backbone: s.Backbone, Layer: s.Layer, Side: s.Side, Custom: s.Custom}
}

// RunsOnNetworksOf reports whether the spec needs no network that other does not.
func (s Spec) RunsOnNetworksOf(other Spec) bool {
	return !slices.ContainsFunc(s.Streams.List(), func(stream Streams) bool {
		n := s.Network(stream)
		return n != other.Network(Appearance) && n != other.Network(Motion)
	})
}

// Rate returns the rate of one stream, Appearance or Motion.
func (s Spec) Rate(stream Streams) float64 {
	if stream == Motion {
		return s.MotionRate
	}
	return s.AppearanceRate
}

// WithBackbone returns the spec with one backbone for every stream. A new one runs at its own side.
// A composition brings its one layer, and SigLIP 2 its Embedding. A backbone that replaces such a layer is read at Mean.
func (s Spec) WithBackbone(name string) Spec {
	if name != s.Backbone {
		s.Side = 0
	}
	all := slices.Concat(Backbones, compositions)
	if s.Layer != "" && s.Layer == named(all, s.Backbone).ownLayer() {
		s.Layer = Mean
	}
	s.Layer = cmp.Or(named(all, name).ownLayer(), s.Layer)
	s.Backbone, s.Custom, s.MotionNetwork = name, Custom{}, Network{}
	return s
}

// Only returns the spec with which to ask for some streams of a single sample. It has no rates.
func (s Spec) Only(streams Streams) Spec {
	if streams != Both {
		n := s.Network(streams)
		s.Backbone, s.Layer, s.Side, s.Custom, s.MotionNetwork = n.Backbone, n.Layer, n.Side, n.Custom, Network{}
	}
	if !streams.HasMotion() {
		s.Flow = Flow{}
	}
	s.Levelled = s.Levelled && streams.HasAppearance()
	s.Streams, s.AppearanceRate, s.MotionRate = streams, 0, 0
	return s
}

// Appearance returns the spec of a photo, or of a frame without its motion.
func (s Spec) Appearance() Spec { return s.Only(Appearance) }

// FrameSide is the side of the square to which frames and photos are scaled.
// A network that runs below its backbone's own side gets them scaled a second time.
func (s Spec) FrameSide() (side int) {
	for _, stream := range s.Streams.List() {
		n := s.Network(stream)
		own, _ := n.backbone() // an unknown one is refused before it gets a frame
		side = max(side, own.Side, n.Side)
	}
	return side
}

// Len is the number of values in a vector.
func (s Spec) Len() (n int) {
	for _, stream := range s.Streams.List() {
		n += s.Network(stream).Len()
	}
	return n
}

// Slice returns the values that some of the spec's streams have in a vector.
func (s Spec) Slice(vector []float32, streams Streams) []float32 {
	start, end := 0, s.Len()
	switch streams {
	case "":
		return nil
	case s.Streams, Both:
	case Appearance:
		end = s.Network(Appearance).Len()
	case Motion:
		start = s.Network(Appearance).Len()
	}
	return vector[start:end:end]
}

// Validate reports why no extractor could make vectors of this spec.
func (s Spec) Validate() error {
	for _, stream := range s.Streams.List() {
		if err := s.Network(stream).Validate(); err != nil {
			return err
		}
		if rate := s.Rate(stream); !(rate >= 0) || math.IsInf(rate, 0) {
			return fmt.Errorf("the %s stream cannot have a rate of %g; use one above 0, or 0 for every sample", stream, rate)
		}
	}
	switch {
	case !s.Streams.HasAppearance() && !s.Streams.HasMotion():
		return fmt.Errorf("unknown streams %q; use appearance, motion or both", s.Streams)
	case !s.Streams.HasMotion() && s.Flow != (Flow{}):
		return errors.New("flow settings need the motion stream; remove them, or use the streams motion or both")
	case !s.Streams.HasAppearance() && s.Levelled:
		return errors.New("levelled frames need the appearance stream; level only the flow, or use the streams appearance or both")
	case s.Streams.HasMotion() && s.Flow.Method != Farneback && s.Flow.Method != DIS:
		return fmt.Errorf("unknown flow method %q; use farneback or dis", s.Flow.Method)
	case s.Streams != Both && s.MotionNetwork != (Network{}):
		return errors.New("a second network needs both streams; remove it, or use the streams both")
	}
	return nil
}

// String describes the spec for people.
func (s Spec) String() string {
	parts := []string{s.Network(Appearance).String(), string(s.Streams)}
	if s.Flow.Steady {
		parts = append(parts, fmt.Sprintf("%s flow without the camera's motion", s.Flow.Method))
	} else if s.Streams.HasMotion() {
		parts = append(parts, fmt.Sprintf("%s flow", s.Flow.Method))
	}
	if s.MotionNetwork != (Network{}) {
		parts = append(parts, fmt.Sprintf("motion from %s", s.MotionNetwork))
	}
	if s.Levelled || s.Flow.Levelled {
		parts = append(parts, "light levelled")
	}
	for _, stream := range s.Streams.List() {
		if rate := s.Rate(stream); rate > 0 {
			parts = append(parts, fmt.Sprintf("%s %g times a second", stream, rate))
		}
	}
	return strings.Join(parts, ", ")
}
