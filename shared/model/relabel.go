package model

import (
	"cmp"
	"slices"

	"egolens/shared/model/scoring"
	"egolens/shared/timeline"
)

// Relabel returns a copy of the model whose activities have the names that
// rename gives them. Those given the same name become one. Those given "" are
// dropped: where the model would have named them, it answers "none of these".
// Relabel returns nil if no activity is left.
func (m *Model) Relabel(rename func(activity string) string) *Model {
	classes := slices.Clone(m.classes)
	for i, activity := range classes {
		if activity != "" {
			classes[i] = rename(activity)
		}
	}
	relabelled := New(m.Recipe, classes, m.scorer)
	if relabelled.View = m.View; len(relabelled.Activities) == 0 {
		return nil
	}
	return relabelled
}

// answer turns a scorer's scores, which are by class, into an answer that has a
// guess for each activity.
func (m *Model) answer(scores scoring.Scores, v View) timeline.Answer {
	answer := scores.Answer(m.classes, v.Sensitivity)
	if len(m.Activities) == len(m.classes) {
		return answer
	}
	const least = 1e-12 // keeps the confidences' sum above 0
	top, total := make([]timeline.Guess, len(m.Activities)), 0.0
	for _, guess := range answer.Top {
		if a, kept := slices.BinarySearch(m.Activities, guess.Label); kept {
			top[a] = timeline.Guess{Label: guess.Label, Confidence: top[a].Confidence + guess.Confidence + least}
			total += guess.Confidence + least
		}
	}
	for a := range top {
		top[a].Confidence /= total
	}
	slices.SortStableFunc(top, func(a, b timeline.Guess) int { return cmp.Compare(b.Confidence, a.Confidence) })
	if answer.Top[0].Label == "" { // the likeliest class is no activity
		answer.Fit = 0
	}
	answer.Top = top
	return answer
}
