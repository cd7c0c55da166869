package model

import (
	"math"
	"slices"
)

// usualSharpness turns an SVM's decision values into log-probabilities where
// nothing can be held out.
const usualSharpness = 3

// highestDoubt allows for other people where all takes are much alike. An
// activity's own training rows score about 1.
const highestDoubt = 0.3

// heldOut gathers the scores that inner folds gave their test rows.
type heldOut struct {
	// scores has, for each row, its own activity's score and then those of the
	// others that its fold was taught.
	scores [][]float64
	takes  map[unit]bool
}

func (h *heldOut) add(l *lesson, f fold, scores [][]float64) {
	if h.takes == nil {
		h.takes = map[unit]bool{}
	}
	taught := slices.Compact(slices.Sorted(slices.Values(pick(l.labels, f.train))))
	for at, i := range f.test {
		others := slices.DeleteFunc(slices.Clone(taught), func(a int) bool { return a == l.labels[i] })
		h.scores = append(h.scores, pick(scores[at], slices.Insert(others, 0, l.labels[i])))
		h.takes[takeOf(l.entries[i])] = true
	}
}

// sharpness returns the factor under which the softmax of the scores has the
// least cross-entropy, and that loss. As in Platt's scaling, the target is
// (n + 1)/(n + 2) for n takes, not 1: a few takes never justify certainty.
func (h *heldOut) sharpness(usual float64) (sharpness, loss float64) {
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

func (h *heldOut) loss(sharpness float64) (loss, slope float64) {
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

// doubt returns the top score below which no machine has claimed a row: lower
// than nearly every held-out row's, and than half the usual one. It is nil
// where nothing was held out.
func (h *heldOut) doubt() *float64 {
	if len(h.scores) == 0 {
		return nil
	}
	tops := make([]float64, len(h.scores))
	for i, scores := range h.scores {
		tops[i] = slices.Max(scores)
	}
	usual := quantile(tops, 0.5)
	return new(min(quantile(tops, 0.02), usual-math.Abs(usual)/2, highestDoubt))
}

// quantile returns the value that a share q of the values lie below, or 0 if
// there are none. It sorts them.
func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(q*float64(len(values)-1))]
}
