package linear

import (
	"context"

	"egolens/shared/feature"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/parallel"
	"egolens/shared/svm"
	"egolens/shared/vec"
)

// Train returns a classifier for each view. The first view is the recipe's own.
func Train(ctx context.Context, set *trainset.Set, views []feature.Streams) ([]*windowed.Calibrated, error) {
	all, err := tune(ctx, set, views)
	if err != nil {
		return nil, err
	}
	var k *kernels
	if set.HasProducts() {
		k = newKernels(set, nil)
	}
	centres := centresOf(set)
	for _, c := range all {
		var weights [][2][]float32
		if k != nil {
			weights, err = dualWeights(ctx, k, c, centres)
		} else {
			weights, err = primalWeights(ctx, set, c, centres)
		}
		if err != nil {
			return nil, err
		}
		c.Classifier = newClassifier(set.Recipe, weights, centres)
	}
	return all, nil
}

// Predict returns the calibration that Train would give the last of the views,
// and the scores that its classifier would give other entries of the set's
// cache. The set must have its dot products, which spare it computing any weights.
func Predict(ctx context.Context, set *trainset.Set, views []feature.Streams, others []*trainset.Entry) (*windowed.Calibrated, [][]float64, error) {
	all, err := tune(ctx, set, views)
	if err != nil {
		return nil, nil, err
	}
	c := all[len(all)-1]
	scores, err := newKernels(set, others).scores(ctx, c)
	return c, scores, err
}

type solver func(context.Context, [][]float32, svm.Problem) (svm.Solution, error)

// maxBoost keeps an SVM that learnt nothing from being scaled up into noise.
const maxBoost = 4

// solve trains each activity against the rest. rows are what the solver takes:
// kernel rows for svm.Dual, vectors for svm.Primal.
//
// With centring, an SVM's decision values sum to zero over the activities, so
// the more there are, the higher it scores its own rows. Each SVM is therefore
// scaled to give its own rows a mean of 1.
func solve(ctx context.Context, set *trainset.Set, solver solver, rows [][]float32, c float64) ([]svm.Solution, error) {
	solutions, shares := make([]svm.Solution, len(set.Activities)), costShares(set)
	return solutions, parallel.For(len(solutions), func(a int) (err error) {
		p := svm.Problem{Positive: make([]bool, len(rows)), C: c, Shares: shares, Tolerance: svm.Tolerance, Yield: set.Yield}
		for i, label := range set.Labels {
			p.Positive[i] = label == a
		}
		if solutions[a], err = solver(ctx, rows, p); err != nil || !set.Recipe.Centre {
			return err
		}
		var sum, count float32
		for i, own := range p.Positive {
			if own {
				sum, count = sum+vec.Dot(rows[i], solutions[a].Weights), count+1
			}
		}
		if sum > 0 {
			vec.Scale(solutions[a].Weights, min(count/sum, maxBoost))
		}
		return nil
	})
}

// costShares returns each entry's share of the cost, or nil if all have a whole one.
func costShares(set *trainset.Set) (shares []float64) {
	if !set.Recipe.ByTake {
		return nil
	}
	sizes := map[trainset.Unit]float64{}
	for _, e := range set.Entries {
		sizes[e.Take()]++
	}
	for _, e := range set.Entries {
		shares = append(shares, 1/sizes[e.Take()])
	}
	return shares
}
