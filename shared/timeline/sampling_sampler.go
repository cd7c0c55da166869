package timeline

import (
	"math"
	"slices"
)

// gapSlack keeps two frames at 24 a second MinGap apart in a container, such as
// WebM, that rounds time stamps to milliseconds.
const gapSlack = 0.0005

// Pick is a sample's choice of frames, each named by its time stamp.
type Pick struct {
	// Time is the sample's own time.
	Time float64 `json:"time"`
	// First is the frame showing at Time.
	First float64 `json:"first"`
	// Second is the first frame at least MinGap after First. It equals First
	// when the sample has no motion.
	Second float64 `json:"second"`
}

// Gap is the time between the two frames, or 0 without motion.
func (p Pick) Gap() float64 { return p.Second - p.First }

// Sampler picks frames as they come, from a file or a camera. It sees only time
// stamps: the caller keeps each frame for as long as the sampler Holds it,
// which is never more than a few at once.
type Sampler struct {
	sampling Sampling
	cursors  []cursor  // one for each span that has samples left
	due      float64   // the earliest of the cursors' times
	latest   float64   // the last frame pushed, or -Inf
	waiting  []pending // samples that have a first frame and no second, in order
}

// cursor is the next sample of a span.
type cursor struct {
	span    Span
	n, time float64
}

type pending struct {
	Pick
	opens bool // the sample is the first of a span
}

// NewSampler starts sampling, which must be valid. A live source that has been
// paused should start a new one, or its last frame fills the pause.
func NewSampler(sampling Sampling) *Sampler {
	spans := sampling.Spans
	if len(spans) == 0 {
		spans = []Span{{0, math.Inf(1)}}
	}
	s := &Sampler{sampling: sampling, due: math.Inf(1), latest: math.Inf(-1)}
	for _, span := range spans {
		s.cursors = append(s.cursors, cursor{span: span, time: span.Start})
		s.due = min(s.due, span.Start)
	}
	return s
}

// Push takes the next frame and returns the samples that it completes, in time
// order. A frame that is no later than the one before is ignored. The first
// frame also stands for any time before it.
func (s *Sampler) Push(frame float64) []Pick {
	if !(frame > s.latest) {
		return nil
	}
	s.showLatestUntil(frame)
	s.latest = frame

	var picks []Pick
	for len(s.waiting) > 0 && frame-s.waiting[0].First >= MinGap-gapSlack {
		pick := s.waiting[0].Pick
		if s.sampling.Motion && frame-pick.First <= MaxGap+instant {
			pick.Second = frame
		}
		picks = append(picks, pick)
		s.waiting = s.waiting[1:]
	}
	return picks
}

// Finish takes the time at which the last frame stops showing. The samples that
// still lack a second frame are dropped, except one that is the only sample of
// its span: those are returned, without motion.
func (s *Sampler) Finish(end float64) []Pick {
	s.showLatestUntil(max(end, s.latest+2*instant))
	var picks []Pick
	for _, sample := range s.waiting {
		if sample.opens {
			picks = append(picks, sample.Pick)
		}
	}
	s.cursors, s.waiting, s.due = nil, nil, math.Inf(1)
	return picks
}

// Holds reports whether a sample yet to be returned may use this frame.
func (s *Sampler) Holds(frame float64) bool {
	return frame == s.latest && len(s.cursors) > 0 ||
		slices.ContainsFunc(s.waiting, func(sample pending) bool { return sample.First == frame })
}

// Done reports whether every sample has been returned, so that the rest of the
// video need not be read.
func (s *Sampler) Done() bool { return len(s.cursors) == 0 && len(s.waiting) == 0 }

// showLatestUntil gives the latest frame to each sample that is due before end.
func (s *Sampler) showLatestUntil(end float64) {
	for s.due < end-instant && !math.IsInf(s.latest, -1) {
		sample := pending{Pick: Pick{Time: s.due, First: s.latest, Second: s.latest}}
		s.due = math.Inf(1)
		left := s.cursors[:0]
		for _, c := range s.cursors {
			more := true
			if c.time <= sample.Time+instant {
				sample.opens = sample.opens || c.n == 0
				c.n++
				c.time, more = s.sampling.time(c.span, c.n)
			}
			if more {
				left = append(left, c)
				s.due = min(s.due, c.time)
			}
		}
		s.cursors = left
		s.waiting = append(s.waiting, sample)
	}
}
