// Package calibration learns what a classifier's scores mean, from the scores
// that it gave to rows that it was not trained on.
package calibration

import (
	"math"
	"slices"

	"egolens/shared/model/trainset"
)

// maxThreshold caps the threshold, so that a new person is still recognised
// after takes that were all much alike. An activity's own training rows score about 1.
const maxThreshold = 0.3

// HeldOut gathers the scores that folds gave their test rows. The zero value is empty.
type HeldOut struct {
	// scores has, for each row, its own activity's score and then those of the
	// other activities that its fold was taught.
	scores [][]float64
	takes  map[any]bool
}

// Add takes the scores of a fold's test rows, by row and activity.
func (h *HeldOut) Add(set *trainset.Set, f trainset.Fold, scores [][]float64) {
	taught := slices.Compact(slices.Sorted(slices.Values(trainset.Pick(set.Labels, f.Train))))
	for at, i := range f.Test {
		others := slices.DeleteFunc(slices.Clone(taught), func(a int) bool { return a == set.Labels[i] })
		h.AddRow(trainset.Pick(scores[at], slices.Insert(others, 0, set.Labels[i])), set.Entries[i].Take())
	}
}

// AddRow takes one row's scores, that of its own activity first. Rows that are near copies have equal takes.
func (h *HeldOut) AddRow(scores []float64, take any) {
	if h.takes == nil {
		h.takes = map[any]bool{}
	}
	h.scores, h.takes[take] = append(h.scores, scores), true
}

// Sharpness returns the factor (the inverse temperature) under which the softmax
// of the scores has the least cross-entropy, and that loss. It searches within a
// hundred times the usual factor, which it returns if nothing was held out.
//
// As in Platt's scaling, the right activity's target is (n + 1)/(n + 2) for n
// takes, not 1: a few takes never justify certainty.
func (h *HeldOut) Sharpness(usual float64) (sharpness, loss float64) {
	if len(h.scores) == 0 {
		return usual, 0
	}
	// The loss is convex in the sharpness, so its slope changes sign once.
	low, high := usual/100, usual*100
	for range 14 {
		var slope float64
		sharpness = math.Sqrt(low * high)
		if loss, slope = h.loss(sharpness); slope < 0 {
			low = sharpness
		} else {
			high = sharpness
		}
	}
	return sharpness, loss
}

func (h *HeldOut) loss(sharpness float64) (loss, slope float64) {
	slack := 1 / float64(len(h.takes)+2)
	for _, scores := range h.scores {
		best, total, expected, others := slices.Max(scores), 0.0, 0.0, -scores[0]
		for _, score := range scores {
			odds := math.Exp(sharpness * (score - best))
			total, expected, others = total+odds, expected+odds*score, others+score
		}
		target := (1-slack)*scores[0] + slack*others/float64(len(scores)-1)
		loss += math.Log(total) + sharpness*(best-target)
		slope += expected/total - target
	}
	return loss / float64(len(h.scores)), slope
}

// Threshold returns the score that the best activity must reach, or else the
// answer is "none of these". At least 98% of the held-out rows reach it, and it
// is at most half their median. It is nil if nothing was held out.
func (h *HeldOut) Threshold() *float64 {
	if len(h.scores) == 0 {
		return nil
	}
	tops := make([]float64, len(h.scores))
	for i, scores := range h.scores {
		tops[i] = slices.Max(scores)
	}
	median := Quantile(tops, 0.5)
	return new(min(Quantile(tops, 0.02), median-math.Abs(median)/2, maxThreshold))
}

// Quantile returns the value that a share q of the values lie below, or 0 if
// there are none. It sorts them.
func Quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(q*float64(len(values)-1))]
}
