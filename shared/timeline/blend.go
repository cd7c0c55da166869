package timeline

import (
	"cmp"
	"math"
	"slices"
)

// leastConfidence bounds how much one answer can count against an activity, so
// that a single wild one never outweighs its neighbours.
const leastConfidence = 1e-4

// evidence sums what some answers say about a list of activities.
type evidence struct {
	answers int
	fit     float64
	logs    []float64 // of each activity's confidence
}

func weigh(answer Answer, activities []string) evidence {
	logs := slices.Repeat([]float64{math.Log(leastConfidence)}, len(activities))
	for _, guess := range answer.Top {
		if a, found := slices.BinarySearch(activities, guess.Label); found {
			logs[a] = math.Log(max(guess.Confidence, leastConfidence))
		}
	}
	return evidence{1, answer.Fit, logs}
}

// plus returns e + sign × other.
func (e evidence) plus(sign int, other evidence) evidence {
	logs := slices.Clone(e.logs)
	for a := range logs {
		logs[a] += float64(sign) * other.logs[a]
	}
	return evidence{e.answers + sign*other.answers, e.fit + float64(sign)*other.fit, logs}
}

// mean returns the one answer that stands for them all.
func (e evidence) mean(span Span, activities []string) Answer {
	n := float64(e.answers)
	return Answer{span, Rank(activities, e.logs, 1/n), min(max(e.fit/n, 0), 1)}
}

// Rank returns the activities, the likeliest first, with the softmax of
// sharpness × scores as their confidences.
func Rank(activities []string, scores []float64, sharpness float64) []Guess {
	top := make([]Guess, len(activities))
	best, total := slices.Max(scores), 0.0
	for a, label := range activities {
		top[a] = Guess{label, math.Exp(sharpness * (scores[a] - best))}
		total += top[a].Confidence
	}
	for a := range top {
		top[a].Confidence /= total
	}
	slices.SortStableFunc(top, func(a, b Guess) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return top
}

// Blend joins one or more answers, which come in time order: it takes the
// geometric mean of their confidences and the mean of their fits.
func Blend(answers []Answer) Answer {
	if len(answers) == 1 {
		return answers[0]
	}
	activities := activitiesOf(answers)
	total := weigh(answers[0], activities)
	for _, answer := range answers[1:] {
		total = total.plus(+1, weigh(answer, activities))
	}
	return total.mean(Span{answers[0].Start, answers[len(answers)-1].End}, activities)
}

// activitiesOf returns every activity that the answers name, sorted.
func activitiesOf(answers []Answer) []string {
	var activities []string
	for _, answer := range answers {
		for _, guess := range answer.Top {
			if at, found := slices.BinarySearch(activities, guess.Label); !found {
				activities = slices.Insert(activities, at, guess.Label)
			}
		}
	}
	return activities
}
