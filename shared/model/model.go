// Package model recognises activities in clips, recordings and live streams.
//
// A Model is a recipe, the names of some activities, and a scoring.Scorer, which
// turns samples into scores. Each kind of scorer is a package with a line in
// kinds.go. This package does what is the same for all of them. Package train
// makes models from examples.
package model

import (
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/scoring"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// Model recognises activities. It is made to be handed on, so it holds no
// frame, no example's vector and no group's name. It never changes, and is safe
// for concurrent use.
type Model struct {
	Recipe recipes.Recipe
	// Activities are sorted.
	Activities []string
	// View is the one that the model's maker chose.
	View View
	// Legend is for whoever hands the model on to set. Relabel drops it.
	Legend Legend

	classes []string // as given to New
	scorer  scoring.Scorer
}

// New returns a model. classes holds the activity of each of the scorer's
// classes. Several may have the same one, and a class with "" means "none of these".
func New(r recipes.Recipe, classes []string, scorer scoring.Scorer) *Model {
	activities := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(classes))), func(activity string) bool { return activity == "" })
	return &Model{Recipe: r, Activities: activities, classes: classes, scorer: scorer}
}

// Choice returns what training settled on for whole clips or photos.
func (m *Model) Choice() scoring.Choice { return m.scorer.Info().Choice }

// KnowsIdle reports whether the model has been taught what no activity looks like.
// An answer with no label then means "no activity", and otherwise "none of these".
func (m *Model) KnowsIdle() bool { return m.scorer.Info().KnowsIdle }

// RestsOnWords reports whether the model knows an activity only by its name and descriptions.
func (m *Model) RestsOnWords(activity string) bool {
	untaught := m.scorer.Info().Untaught
	for class := range untaught {
		if m.classes[class] == activity && !untaught[class] {
			return false
		}
	}
	return untaught != nil
}

// CheckSpec reports why the model cannot score vectors of this spec.
func (m *Model) CheckSpec(spec feature.Spec) error {
	if spec == m.Recipe.Spec || spec == m.Recipe.PhotoSpec() && m.Recipe.Spec.Streams.HasAppearance() {
		return nil
	}
	return fmt.Errorf("the model was trained on vectors of %s, not of %s; use its settings, or train another", m.Recipe.Spec, spec)
}

// Classify returns the one answer for a clip or a photo.
func (m *Model) Classify(clip []feature.Sample, v View) (timeline.Answer, error) {
	if err := m.Recipe.Check(clip); err != nil {
		return timeline.Answer{}, err
	}
	scores, err := m.scorer.Clip(clip, m.request(v))
	if err != nil {
		return timeline.Answer{}, err
	}
	answers := make([]timeline.Answer, len(scores))
	for i := range scores {
		answers[i] = m.answer(scores[i], v)
	}
	return timeline.Blend(answers), nil
}
