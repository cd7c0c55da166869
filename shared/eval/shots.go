package eval

import (
	"math/rand/v2"
	"slices"
)

// Untaught returns the fold that is taught nothing and scores all of n examples.
func Untaught(n int) (fold Fold) {
	for i := range n {
		fold.Test = append(fold.Test, i)
	}
	return fold
}

// FewShot returns the folds with only some of their training examples: those of at
// most shots episodes of each activity, drawn by chance for each fold anew.
// labels and episodes have one entry an example.
func FewShot(folds []Fold, labels, episodes []string, shots int, rng *rand.Rand) []Fold {
	folds = slices.Clone(folds)
	for f, fold := range folds {
		keys := make([]string, len(fold.Train))
		for k, i := range fold.Train {
			keys[k] = episodes[i]
		}
		parts := partition(keys)
		rng.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		var kept []int
		drawn := map[string]int{}
		for _, part := range parts {
			label := labels[fold.Train[part[0]]]
			if drawn[label]++; drawn[label] <= shots {
				for _, k := range part {
					kept = append(kept, fold.Train[k])
				}
			}
		}
		slices.Sort(kept)
		folds[f].Train = kept
	}
	return folds
}
