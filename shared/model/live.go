package model

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// steadying is the seconds over which live answers are blended. It delays a
// change of label by half as long.
const steadying = 0.55

// Live scores a camera's samples as they come.
type Live struct {
	model  *Model
	slide  timeline.Slide
	window []feature.Sample
	view   View
	recent []timeline.Moment
}

// Live returns a scorer that has seen nothing yet.
func (m *Model) Live() *Live { return &Live{model: m, slide: m.slide()} }

// Add returns the answer for the window that ends with this sample, blended
// with those just before it. Samples may be missing; after a pause or a step
// back in time the window starts afresh.
func (l *Live) Add(sample feature.Sample, v View) (timeline.Moment, error) {
	window := []feature.Sample{sample}
	if err := l.model.Recipe.check(window); err != nil {
		return timeline.Moment{}, err
	}
	if !l.model.Recipe.isPhoto(sample) {
		l.slide.Add(sample)
		window = l.slide.Samples()
	}
	moments, err := l.model.ask(l.model.windows, v, window)
	if err != nil {
		return timeline.Moment{}, err
	}
	latest := moments[0]
	l.recent = append(slices.DeleteFunc(l.recent, func(old timeline.Moment) bool {
		return v != l.view || old.End > latest.End || old.End < latest.End-steadying
	}), latest)
	l.window, l.view = window, v
	blend := timeline.Blend(l.recent)
	blend.Span = latest.Span
	return blend, nil
}

// Window returns the samples that were last scored. It is valid until the next Add.
func (l *Live) Window() []feature.Sample { return l.window }
