// Package diary is the arithmetic of labelled days: intervals on the wall
// clock, the edits that label them, and the time budgets and agreement between
// coders that follow. Times are Unix milliseconds.
package diary

import "math"

// Lengths of time.
const (
	Second int64 = 1000
	Minute       = 60 * Second
	Hour         = 60 * Minute
)

// Span is the time from Start up to, but not including, End.
type Span struct {
	Start int64 `json:"start"`
	End   int64 `json:"end"`
}

// Always holds every other span.
var Always = Span{math.MinInt64 / 4, math.MaxInt64 / 4}

// Len is the span's length, or 0 if it ends before it starts.
func (s Span) Len() int64 { return max(0, s.End-s.Start) }

// Minutes is the span's length in minutes.
func (s Span) Minutes() float64 { return minutes(s.Len()) }

// Empty reports whether the span holds no time.
func (s Span) Empty() bool { return s.End <= s.Start }

// Holds reports whether time is within the span.
func (s Span) Holds(time int64) bool { return s.Start <= time && time < s.End }

// Intersect returns the time that both spans hold, which may be Empty.
func (s Span) Intersect(other Span) Span {
	return Span{max(s.Start, other.Start), min(s.End, other.End)}
}

// Overlaps reports whether the spans share any time.
func (s Span) Overlaps(other Span) bool { return !s.Intersect(other).Empty() }

// Union returns the shortest span that holds both.
func (s Span) Union(other Span) Span {
	switch {
	case s.Empty():
		return other
	case other.Empty():
		return s
	}
	return Span{min(s.Start, other.Start), max(s.End, other.End)}
}

func minutes(length int64) float64 { return float64(length) / float64(Minute) }
