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

// size is the number of samples in a window from which none is missing.
func (w Windowing) size() int { return max(int(math.Round(w.Length*w.Rate)), 1) }

// reach is the most time from a window's first sample to its last. The half
// step allows for a camera's uneven time stamps.
func (w Windowing) reach() float64 { return (float64(w.size()) - 0.5) / w.Rate }

// Cover returns windows spread evenly from the start of a clip to its end. They
// overlap by at least half, unless that would take more than limit. A clip no
// longer than a window is its own only window.
func (w Windowing) Cover(clip []feature.Sample, limit int) [][]feature.Sample {
	last := len(clip) - 1 // the sample that the last window starts with
	for last > 0 && clip[len(clip)-1].Time-clip[last-1].Time <= w.reach() {
		last--
	}
	hop := max((len(clip)-last)/2, 1)
	steps := min((last+hop-1)/hop, limit-1)
	windows := make([][]feature.Sample, steps+1)
	for step := range windows {
		first := step * last / max(steps, 1)
		end := first + 1
		for end < len(clip) && clip[end].Time-clip[first].Time <= w.reach() {
			end++
		}
		windows[step] = clip[first:end:end]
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
