package timeline

import (
	"cmp"
	"math"
	"slices"
)

// leastConfidence bounds how much one moment can count against an activity, so
// that a single wild answer never outweighs its neighbours.
const leastConfidence = 1e-4

// evidence sums what some moments say about a list of activities.
type evidence struct {
	moments int
	fit     float64
	logs    []float64 // of each activity's confidence
}

func weigh(m Moment, activities []string) evidence {
	logs := slices.Repeat([]float64{math.Log(leastConfidence)}, len(activities))
	for _, guess := range m.Top {
		if a, found := slices.BinarySearch(activities, guess.Label); found {
			logs[a] = math.Log(max(guess.Confidence, leastConfidence))
		}
	}
	return evidence{1, m.Fit, logs}
}

// plus returns e + sign × other.
func (e evidence) plus(sign int, other evidence) evidence {
	logs := slices.Clone(e.logs)
	for a := range logs {
		logs[a] += float64(sign) * other.logs[a]
	}
	return evidence{e.moments + sign*other.moments, e.fit + float64(sign)*other.fit, logs}
}

// mean returns the one answer that stands for the moments.
func (e evidence) mean(span Span, activities []string) Moment {
	n := float64(e.moments)
	return Moment{span, Rank(activities, e.logs, 1/n), min(max(e.fit/n, 0), 1)}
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

// Blend returns one answer for moments that come in time order: the geometric
// mean of their confidences and the mean of their fits. There is at least one.
func Blend(moments []Moment) Moment {
	if len(moments) == 1 {
		return moments[0]
	}
	activities := activitiesOf(moments)
	total := weigh(moments[0], activities)
	for _, m := range moments[1:] {
		total = total.plus(+1, weigh(m, activities))
	}
	return total.mean(Span{moments[0].Start, moments[len(moments)-1].End}, activities)
}

// activitiesOf returns every activity that the moments name, sorted.
func activitiesOf(moments []Moment) []string {
	var activities []string
	for _, m := range moments {
		for _, guess := range m.Top {
			if at, found := slices.BinarySearch(activities, guess.Label); !found {
				activities = slices.Insert(activities, at, guess.Label)
			}
		}
	}
	return activities
}
