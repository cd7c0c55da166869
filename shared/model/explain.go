package model

import (
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/scoring"
)

// Explain splits an activity's score for a window into shares.
func (m *Model) Explain(window []feature.Sample, label string, v View) (scoring.Explanation, error) {
	class := slices.Index(m.classes, label)
	if class < 0 || label == "" {
		return scoring.Explanation{}, fmt.Errorf("the model was not taught %q; ask about one of its activities", label)
	}
	if err := m.Recipe.Check(window); err != nil {
		return scoring.Explanation{}, err
	}
	return m.scorer.Explain(window, class, m.request(v))
}

// Prototypes returns what an activity's examples look like: the direction of
// their mean Sketch, for each class of that name. It returns none if the model
// does not read appearance.
func (m *Model) Prototypes(activity string) (sketches [][]float32) {
	if m.View.Streams == feature.Motion {
		return nil
	}
	for class, name := range m.classes {
		if sketch := m.scorer.Prototype(class); name == activity && sketch != nil {
			sketches = append(sketches, slices.Clone(sketch))
		}
	}
	return sketches
}

// Sketch returns what a photo or a window looks like, as a vector of unit
// length to compare with Prototypes.
func (m *Model) Sketch(window []feature.Sample) ([]float32, error) {
	if err := m.Recipe.Check(window); err != nil {
		return nil, err
	}
	return pooled.Sketch(pooled.New(m.Recipe, window).Vectors[pooled.Appearance]), nil
}
