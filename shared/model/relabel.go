package model

import (
	"cmp"
	"slices"

	"egolens/shared/timeline"
)

// Relabel returns a copy of the model whose activities have the names that
// rename gives them. Those given the same name become one. Those given "" are
// dropped: what the model would have called by them is "none of these".
// Relabel returns nil if no activity is left.
func (m *Model) Relabel(rename func(activity string) string) *Model {
	classes := slices.Clone(m.classes)
	for i, activity := range classes {
		if activity != "" {
			classes[i] = rename(activity)
		}
	}
	relabelled := *m
	if relabelled.setClasses(classes); len(relabelled.Activities) == 0 {
		return nil
	}
	return &relabelled
}

func (m *Model) setClasses(classes []string) {
	m.classes = classes
	m.Activities = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(classes))), func(activity string) bool { return activity == "" })
}

// byActivity turns an answer that has a guess for each class into one that has a guess for each activity.
func (m *Model) byActivity(answer timeline.Moment) timeline.Moment {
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
	// The fit of a dropped class says nothing of the others.
	if answer.Top[0].Label == "" {
		answer.Fit = 0
	}
	answer.Top = top
	return answer
}
