// Package model learns activities from examples and recognises them in clips,
// recordings and live streams.
//
// A Recipe says how. A Trainer pools examples into rows, chooses what the
// recipe leaves open by cross-validation within them, and returns a Model.
package model

import (
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// Model recognises activities. It is made to be handed on, so it holds no
// frame, no example's vector and no group's name. It never changes, and is safe
// for concurrent use.
type Model struct {
	Recipe Recipe
	// Activities are sorted.
	Activities []string
	// View is how the model's maker wants it to be asked.
	View View

	// classes holds the activity of each of the classifiers' classes, or "" for one that Relabel dropped.
	classes []string
	window  float64 // seconds
	longest float64 // seconds of the longest clip it learnt from
	windows *stage
	clips   *stage // nil if no clip outlasted a window
}

// View is how a model is asked. The zero value is the default.
type View struct {
	// Streams picks appearance or motion alone. Where the model cannot, as
	// with a photo, it uses what there is.
	Streams feature.Streams `json:"streams,omitzero"`
	// Sensitivity runs from −1, which accepts only what is much like the
	// examples, to 1, which never answers "none of these".
	Sensitivity float64 `json:"sensitivity,omitzero"`
}

// Views returns the streams that a View can choose among, the recipe's own first.
func (m *Model) Views() []feature.Streams { return m.Recipe.views() }

// Viewed returns a copy of the model that has this View.
func (m *Model) Viewed(v View) *Model {
	viewed := *m
	if viewed.View = v; v.Streams == m.Recipe.Spec.Streams || !slices.Contains(m.Views(), v.Streams) {
		viewed.View.Streams = ""
	}
	return &viewed
}

// Choice returns what training settled on for whole clips or photos.
func (m *Model) Choice() Choice {
	if m.clips != nil {
		return m.clips.Judges[0].Choice
	}
	return m.windows.Judges[0].Choice
}

// CheckSpec reports why the model cannot score vectors of this spec.
func (m *Model) CheckSpec(spec feature.Spec) error {
	if spec == m.Recipe.Spec || spec == m.Recipe.PhotoSpec() && m.Recipe.Spec.Streams.HasAppearance() {
		return nil
	}
	return fmt.Errorf("the model was trained on vectors of %s, not of %s; use its settings, or train another", m.Recipe.Spec, spec)
}

// Classify returns the one answer for a clip or a photo.
func (m *Model) Classify(clip []feature.Sample, v View) (timeline.Moment, error) {
	if err := m.Recipe.check(clip); err != nil {
		return timeline.Moment{}, err
	}
	s, windows := m.windows, m.Recipe.Windows(clip)
	if m.clips != nil && !m.Recipe.isPhoto(clip[0]) && (v.Streams == "" || v.Streams == m.Recipe.Spec.Streams) {
		s, windows = m.clips, [][]feature.Sample{clip}
	}
	moments, err := m.ask(s, v, windows...)
	if err != nil {
		return timeline.Moment{}, err
	}
	return timeline.Blend(moments), nil
}

// ask has a stage score windows of one kind, which passed Recipe.check.
func (m *Model) ask(s *stage, v View, windows ...[]feature.Sample) ([]timeline.Moment, error) {
	moments := make([]timeline.Moment, len(windows))
	return moments, parallel(len(windows), func(i int) error {
		r := m.Recipe.row(windows[i])
		if v.Sensitivity < 1 { // or else everything fits
			r.sketched()
		}
		answer, err := s.ask(m.Recipe.view(v, r), m.classes, []*row{r}, v.Sensitivity)
		if err == nil {
			moments[i] = m.byActivity(answer[0])
		}
		return err
	})
}

// slide returns an empty window of the model's length.
func (m *Model) slide() timeline.Slide {
	return timeline.Slide{Windowing: timeline.Windowing{Length: m.window, Rate: m.Recipe.Rate}}
}
