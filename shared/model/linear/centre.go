package linear

import (
	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/recipes"
	"egolens/shared/vec"
)

// centreShares returns each entry's share in a stream's centre: all zero if
// the recipe does not centre. The centre is the mean of the activities' means.
// The plain mean would lie among the rows of the commonest activity, and an SVM
// without a bias gives every activity a score of 0 at the centre.
func centreShares(set *trainset.Set, s int) []float32 {
	shares, counts, activities := make([]float32, len(set.Entries)), make([]int, len(set.Activities)), 0
	for i, e := range set.Entries {
		if set.Recipe.Centre && e.Vectors[s] != nil {
			if counts[set.Labels[i]]++; counts[set.Labels[i]] == 1 {
				activities++
			}
			shares[i] = 1
		}
	}
	for i, label := range set.Labels {
		shares[i] /= float32(max(activities*counts[label], 1))
	}
	return shares
}

// centresOf returns what is subtracted from each stream: zero without centring.
func centresOf(set *trainset.Set) (centres [2][]float32) {
	for s := range centres {
		centres[s] = make([]float32, pooled.Len(set.Recipe, s))
		for i, share := range centreShares(set, s) {
			if share > 0 {
				vec.AddScaled(centres[s], share, set.Entries[i].Vectors[s])
			}
		}
	}
	return centres
}

// leastVariance keeps rows that are nearly equal from being scaled up into noise.
const leastVariance = 1e-4

// streamWeights returns the weight of each stream in a classifier's dot products.
// Equal weights are 1, and leave a row as it is.
//
// With centring, variances holds the mean squared length of each stream of the
// centred rows. The weights then bring the whole rows' to 1, so that C means the
// same whatever the backbone and the footage.
func streamWeights(r recipes.Recipe, c *windowed.Calibrated, variances [2]float64) (w [2]float64) {
	count := float64(r.Spec.Streams.Count())
	switch c.Streams {
	case feature.Appearance:
		w = [2]float64{count, 0}
	case feature.Motion:
		w = [2]float64{0, count}
	default:
		w = [2]float64{count * (1 - c.MotionWeight), count * c.MotionWeight}
	}
	if !r.Centre {
		return w
	}
	variance := max(w[0]*variances[0]+w[1]*variances[1], leastVariance)
	return [2]float64{w[0] / variance, w[1] / variance}
}
