package model

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/scoring"
)

// View holds the settings that can change a model's answers without training it
// again. The zero value is the default.
type View struct {
	// Streams picks appearance or motion alone. Where the model cannot, as
	// with a photo, it uses what there is.
	Streams feature.Streams `json:"streams,omitzero"`
	// Sensitivity runs from −1, which accepts only what is much like the
	// examples, to 1, which accepts everything but what was taught as no activity.
	Sensitivity float64 `json:"sensitivity,omitzero"`
}

// Views returns the streams that a View can choose among, the recipe's own first.
func (m *Model) Views() []feature.Streams { return m.scorer.Info().Views }

// Viewed returns a copy of the model that has this View.
func (m *Model) Viewed(v View) *Model {
	viewed := *m
	if viewed.View = v; m.request(v).Streams == m.Recipe.Spec.Streams {
		viewed.View.Streams = ""
	}
	return &viewed
}

// request returns what the scorer is asked under a view.
func (m *Model) request(v View) scoring.Request {
	if v.Streams == "" || !slices.Contains(m.Views(), v.Streams) {
		v.Streams = m.Recipe.Spec.Streams
	}
	return scoring.Request{Streams: v.Streams, SkipFit: v.Sensitivity >= 1}
}
