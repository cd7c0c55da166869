// Package eval scores a recipe on examples that it was not trained on: it
// splits them into folds, predicts each fold from the rest, and sums the
// outcomes up.
//
// Every held-out score that egolens shows comes from Run.HeldOut, on folds from
// one of the Options.
package eval

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Fold names, by index, the examples to train on and those to score.
type Fold struct {
	Train, Test []int
}

func byGroup(labels, groups []string, limit int) []Fold {
	parts := partition(groups)
	if len(parts) > limit {
		slices.SortStableFunc(parts, func(a, b []int) int {
			return cmp.Or(cmp.Compare(labels[a[0]], labels[b[0]]), cmp.Compare(len(b), len(a)))
		})
	}
	return deal(parts, len(labels), limit)
}

func random(labels []string, folds int, rng *rand.Rand) []Fold {
	var singles [][]int
	for _, activity := range shuffled(labels, rng) {
		singles = slices.AppendSeq(singles, slices.Chunk(activity, 1))
	}
	return deal(singles, len(labels), folds)
}

// Stratified is the photo paper's split: of each activity, 75% by chance to
// train on and 15% to score. The paper tunes on the other 10%; recipes tune
// within their training examples, so that part stays unused.
func Stratified(labels []string, rng *rand.Rand) Fold {
	var fold Fold
	for _, activity := range shuffled(labels, rng) {
		share := func(part float64) int { return int(math.Round(part * float64(len(activity)))) }
		train := min(share(0.75), len(activity)-1)
		test := min(max(share(0.15), 1), len(activity)-train)
		fold.Train = append(fold.Train, activity[:train]...)
		fold.Test = append(fold.Test, activity[train:train+test]...)
	}
	slices.Sort(fold.Train)
	slices.Sort(fold.Test)
	return fold
}

// partition returns the indexes of each distinct key, in order of first use.
func partition(keys []string) [][]int {
	var parts [][]int
	place := map[string]int{}
	for i, key := range keys {
		if _, seen := place[key]; !seen {
			place[key] = len(parts)
			parts = append(parts, nil)
		}
		parts[place[key]] = append(parts[place[key]], i)
	}
	return parts
}

func shuffled(labels []string, rng *rand.Rand) [][]int {
	activities := partition(labels)
	for _, a := range activities {
		rng.Shuffle(len(a), func(i, j int) { a[i], a[j] = a[j], a[i] })
	}
	return activities
}

// deal hands parts of n examples to at most limit folds in turn.
func deal(parts [][]int, n, limit int) []Fold {
	count := min(len(parts), limit)
	if count < 2 {
		return nil
	}
	heldBy := make([]int, n)
	for p, part := range parts {
		for _, i := range part {
			heldBy[i] = p % count
		}
	}
	folds := make([]Fold, count)
	for f := range folds {
		for i, holder := range heldBy {
			if holder == f {
				folds[f].Test = append(folds[f].Test, i)
			} else {
				folds[f].Train = append(folds[f].Train, i)
			}
		}
	}
	return folds
}
