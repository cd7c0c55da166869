package recorder

import (
	"context"

	"egolens/wasm/clock"
	"egolens/wasm/samples"
)

// maxPause is the longest silence of a camera, in seconds, that a take outlives. After a longer one it starts again.
const maxPause = 3

// Phase is a part of a take's recording.
type Phase string

// The phases.
const (
	Countdown Phase = "countdown"
	Filming   Phase = "recording"
)

// Recording is a series of takes under way.
type Recording struct {
	// Activity is an ID.
	Activity string `json:"activity"`
	Phase    Phase  `json:"phase"`
	// Seconds is the phase's length, and Remaining how much of it is left.
	Seconds   float64 `json:"seconds"`
	Remaining float64 `json:"remaining"`
	// Take is this one's place among the Takes of the series, from 1.
	Take  int `json:"take"`
	Takes int `json:"takes"`

	cancel  context.CancelCauseFunc
	stopped bool
	start   float64 // when the countdown ended
	seen    []*samples.Live
}

// Recording returns nil unless a series is under way.
func (r *Recorder) Recording() *Recording { return r.recording }

// WantsFrames reports whether a take is being filmed.
func (r *Recorder) WantsFrames() bool { return r.recording != nil && r.recording.wantsFrames() }

// Add takes a source's sample, if it belongs to the take under way.
func (r *Recorder) Add(sample *samples.Live) {
	if r.WantsFrames() {
		r.recording.add(sample, 1/r.Workspace.Project().Recipe.VideoRate())
		r.Monitor.Publish()
	}
}

// Stop ends the series, and keeps or drops the take under way.
func (r *Recorder) Stop(args struct{ Keep bool }) error {
	if !args.Keep {
		r.Abort(nil)
	} else if r.recording != nil {
		r.recording.stopped = true
	}
	return nil
}

// Abort ends the series for some cause, and drops the take under way.
func (r *Recorder) Abort(cause error) {
	if r.recording != nil {
		r.recording.cancel(cause)
	}
}

func (r *Recording) begin(seconds float64) {
	r.Phase, r.Seconds, r.Remaining, r.start = Filming, seconds, seconds, clock.Now()
}

func (r *Recording) wantsFrames() bool { return r.Phase == Filming && r.Remaining > 0 && !r.stopped }

func (r *Recording) add(sample *samples.Live, period float64) {
	if len(r.seen) == 0 && sample.Time < r.start && clock.Now() >= r.start {
		return // it was shot during the countdown
	}
	if n := len(r.seen); n > 0 {
		if pause := sample.Time - r.seen[n-1].Time; pause <= 0 || pause > maxPause {
			r.seen = nil
		}
	}
	r.seen = append(r.seen, sample)
	if r.Remaining = r.Seconds - (sample.Time + period - r.seen[0].Time); r.Remaining < period/2 {
		r.Remaining = 0
	}
}
