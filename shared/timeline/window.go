package timeline

import (
	"math"
	"slices"

	"egolens/shared/feature"
)

// Windowing says how samples form windows.
type Windowing struct {
	// Length is the seconds that a window lasts.
	Length float64
	// Rate is the number of samples a second.
	Rate float64
}

// Span returns the time that a window's samples stand for.
func (w Windowing) Span(window []feature.Sample) Span {
	return Span{window[0].Time, window[len(window)-1].Time + 1/w.Rate}
}

// reach is the most time from a window's first sample to its last. The half
// step allows for a camera's uneven time stamps.
func (w Windowing) reach() float64 { return max(w.Length-0.5/w.Rate, 0) }

// Cover returns windows spread evenly from the start of a clip to its end. They
// overlap by at least half, unless that would take more than limit. A clip no
// longer than a window is its own only window.
func (w Windowing) Cover(clip []feature.Sample, limit int) [][]feature.Sample {
	span := w.Span(clip)
	spare := span.End - span.Start - w.Length
	steps := min(int(math.Ceil(spare/(w.Length/2)-1e-3)), limit-1, len(clip)-1)
	if steps <= 0 {
		return [][]feature.Sample{clip}
	}
	var windows [][]feature.Sample
	first, previous := 0, -1
	for step := range steps + 1 {
		start := span.Start + spare*float64(step)/float64(steps)
		for first < len(clip)-1 && clip[first].Time < start-0.5/w.Rate {
			first++
		}
		end := first + 1
		for end < len(clip) && clip[end].Time-clip[first].Time <= w.reach() {
			end++
		}
		if first > previous {
			windows = append(windows, clip[first:end:end])
		}
		previous = first
	}
	return windows
}

// Slide is a window that moves along a stream of samples, and holds no others.
type Slide struct {
	Windowing
	samples []feature.Sample
}

// Follows reports whether a sample at this time would share a window with, or
// come straight after, the latest one.
func (s *Slide) Follows(time float64) bool {
	if len(s.samples) == 0 {
		return false
	}
	step := time - s.samples[len(s.samples)-1].Time
	return step >= 0 && step <= max(s.Length, 1.5/s.Rate)
}

// Add moves the window on to end with this sample. After a pause, or a step
// back in time, it starts afresh.
func (s *Slide) Add(sample feature.Sample) {
	if !s.Follows(sample.Time) {
		s.samples = nil
	}
	s.samples = append(slices.DeleteFunc(s.samples, func(old feature.Sample) bool {
		return sample.Time-old.Time > s.reach()
	}), sample)
}

// Samples returns the window. It is valid until the next Add.
func (s *Slide) Samples() []feature.Sample { return s.samples }
