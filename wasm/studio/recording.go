package studio

import "context"

// maxPause is the longest silence of a camera, in seconds, that a take outlives. After a longer one it starts again.
const maxPause = 3

// recording is a series of takes under way. Its methods allow a nil one.
type recording struct {
	Activity  string  `json:"activity"`
	Phase     string  `json:"phase"`
	Seconds   float64 `json:"seconds"`
	Remaining float64 `json:"remaining"`
	Take      int     `json:"take"`
	Takes     int     `json:"takes"`

	cancel  context.CancelFunc
	stopped bool
	start   float64 // when the countdown ended
	moments []*moment
}

func (r *recording) wantsFrames() bool {
	return r != nil && r.Phase == "recording" && r.Remaining > 0 && !r.stopped
}

// add takes a moment that belongs to the take, and reports whether it did.
func (r *recording) add(m *moment, period float64) bool {
	if !r.wantsFrames() || len(r.moments) == 0 && m.Time < r.start && now() >= r.start {
		return false
	}
	if n := len(r.moments); n > 0 {
		if pause := m.Time - r.moments[n-1].Time; pause <= 0 || pause > maxPause {
			r.moments = nil
		}
	}
	r.moments = append(r.moments, m)
	if r.Remaining = r.Seconds - (m.Time + period - r.moments[0].Time); r.Remaining < period/2 {
		r.Remaining = 0
	}
	return true
}

func (r *recording) stop(keep bool) {
	if r == nil {
		return
	}
	if r.stopped = true; !keep {
		r.cancel()
	}
}
