package timeline

import (
	"fmt"
	"math"
)

const (
	// MaxRate is the most samples a second that may be asked for.
	MaxRate = 10
	// MinGap is the least time from a sample's first frame to its second.
	MinGap = 1.0 / 12
	// MaxGap is the most. Across a longer one the sample has no motion.
	MaxGap = 1.0
)

// instant is the difference below which two times are the same. Browsers give
// time stamps in whole microseconds.
const instant = 2e-6

// Span is a stretch of time. Its end is exclusive.
type Span struct {
	Start float64 `json:"start"`
	End   float64 `json:"end"`
}

// Sampling says at which times a video is sampled.
type Sampling struct {
	// Rate is the number of samples a second.
	Rate float64
	// Spans are the stretches to sample, each from its own start. They may
	// overlap and come in any order. None stands for the whole video.
	Spans []Span
	// Motion asks for each sample's second frame. The samples' times are the
	// same with and without it.
	Motion bool
}

// Validate reports why nothing can be sampled this way.
func (s Sampling) Validate() error {
	if !(s.Rate > 0 && s.Rate <= MaxRate) {
		return fmt.Errorf("a rate of %g samples a second is out of range; use one above 0 and up to %d", s.Rate, MaxRate)
	}
	for _, span := range s.Spans {
		if !(span.Start >= 0 && span.End > span.Start) {
			return fmt.Errorf("the stretch from %g s to %g s holds no time; let it start at 0 or later and end after its start", span.Start, span.End)
		}
	}
	return nil
}

// Belongs reports whether the sample at this time is one of span's own. Where
// spans overlap, a sample may lie inside one and still be another's.
func (s Sampling) Belongs(span Span, time float64) bool {
	n := math.Round((time - span.Start) * s.Rate)
	own, ok := s.time(span, n)
	return n >= 0 && ok && math.Abs(own-time) <= instant
}

// time returns the time of span's nth sample, if the span is that long.
func (s Sampling) time(span Span, n float64) (float64, bool) {
	time := span.Start + n/s.Rate
	return time, n == 0 || time < span.End-instant
}

// Picks returns the samples of a whole video, given the times of its frames in
// rising order and the time at which the last stops showing.
func (s Sampling) Picks(frames []float64, end float64) []Pick {
	sampler := NewSampler(s)
	var picks []Pick
	for _, frame := range frames {
		picks = append(picks, sampler.Push(frame)...)
	}
	return append(picks, sampler.Finish(end)...)
}
