package model

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/scoring"
	"egolens/shared/timeline"
)

// liveBlend is the seconds over which live answers are blended, so that the
// label does not flicker. It delays a change of label by half as long.
const liveBlend = 0.55

// Live answers for a camera's samples as they come.
type Live struct {
	model  *Model
	scorer scoring.Live
	view   View
	recent []timeline.Answer
}

// Live returns a Live that has seen nothing yet.
func (m *Model) Live() *Live { return &Live{model: m, scorer: m.scorer.Live()} }

// Add returns the answer at this sample, blended with those just before it.
// Samples may be missing; after a pause or a step back in time it starts afresh.
func (l *Live) Add(sample feature.Sample, v View) (timeline.Answer, error) {
	if err := l.model.Recipe.Check([]feature.Sample{sample}); err != nil {
		return timeline.Answer{}, err
	}
	scores, err := l.scorer.Add(sample, l.model.request(v))
	if err != nil {
		return timeline.Answer{}, err
	}
	latest := l.model.answer(scores, v)
	l.recent = append(slices.DeleteFunc(l.recent, func(old timeline.Answer) bool {
		return v != l.view || old.End > latest.End || old.End < latest.End-liveBlend
	}), latest)
	l.view = v
	blend := timeline.Blend(l.recent)
	blend.Span = latest.Span
	return blend, nil
}

// Window returns the samples that were last scored. It is valid until the next Add.
func (l *Live) Window() []feature.Sample { return l.scorer.Window() }
