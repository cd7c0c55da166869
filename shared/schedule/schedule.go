// Package schedule applies a spec's rates. Along a series of samples it computes
// each stream only when it is due, and holds its last values in between.
package schedule

import (
	"slices"

	"egolens/shared/feature"
)

// dueSlack is the seconds by which a sample may come early and still count as
// on time, since its time has been rounded.
const dueSlack = 0.001

// Schedule follows one series of samples in time order. Due
// says which streams a sample needs, and Hold completes its vector with the last
// values of the others. Due may run ahead of Hold, in another goroutine.
type Schedule struct {
	spec feature.Spec
	next map[feature.Streams]float64 // when each stream with a rate is due again
	last []float32                   // the vector that Hold last returned
}

// New starts a series, whose first sample needs every stream.
func New(spec feature.Spec) *Schedule {
	return &Schedule{spec: spec, next: map[feature.Streams]float64{}}
}

// Due returns the streams to compute for the next sample, or "" if there are none.
func (s *Schedule) Due(time float64) (due feature.Streams) {
	for _, stream := range s.spec.Streams.List() {
		next, started := s.next[stream]
		if started && time < next-dueSlack {
			continue
		}
		due = due.Union(stream)
		if rate := s.spec.Rate(stream); rate > 0 {
			if !started || time >= next+1/rate-dueSlack { // a pause starts the count again
				next = time
			}
			s.next[stream] = next + 1/rate
		}
	}
	return due
}

func (s *Schedule) holds() bool { return s.spec.AppearanceRate > 0 || s.spec.MotionRate > 0 }

// Hold returns the next sample's whole vector, given the values of the streams that were due.
func (s *Schedule) Hold(due feature.Streams, values []float32) []float32 {
	if !s.holds() {
		return values
	}
	if s.last == nil {
		s.last = make([]float32, s.spec.Len())
	}
	copy(s.spec.Slice(s.last, due), values)
	return slices.Clone(s.last)
}
