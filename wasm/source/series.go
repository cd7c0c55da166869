package source

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/schedule"
)

// series applies a spec's rates to live samples, any of which may go unanswered.
type series struct {
	spec     feature.Spec
	schedule *schedule.Schedule
	time     float64       // of the latest sample
	settled  chan struct{} // that sample's
	// broken says that values which later samples would hold never came.
	broken bool
}

// plan says how one sample gets its vector.
type plan struct {
	*series
	// due are the streams to ask for. The others keep the values that they last had.
	due feature.Streams
	// before, unless nil, is closed once the sample before this one has settled.
	before <-chan struct{}
}

// plan returns the plan of the next sample. A new series begins, with every stream, where the last cannot go on.
func (s *Source) plan(spec feature.Spec, time float64) *plan {
	if s.series == nil || s.series.broken || s.series.spec != spec || time < s.series.time {
		s.series = &series{spec: spec, schedule: schedule.New(spec)}
	}
	s.series.time = time
	return &plan{s.series, s.series.schedule.Due(time), s.series.settled}
}

// asked returns the spec of the streams that are due.
func (p *plan) asked() feature.Spec { return p.spec.Only(p.due) }

// complete returns the whole vector, given the values that were due. It is called in the samples' order.
func (p *plan) complete(values []float32) ([]float32, error) {
	if p.broken && p.due != p.spec.Streams {
		return nil, link.ErrLost
	}
	return p.schedule.Hold(p.due, values), nil
}

// fail notes that the values that were due never came. It allows a nil plan.
func (p *plan) fail() {
	held := func(stream feature.Streams) bool { return p.spec.Rate(stream) > 0 }
	if p != nil && p.due != "" && slices.ContainsFunc(p.due.List(), held) {
		p.broken = true
	}
}
