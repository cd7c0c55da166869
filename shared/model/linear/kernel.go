package linear

import (
	"context"
	"slices"

	"egolens/shared/model/pooled"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/svm"
	"egolens/shared/vec"
)

// kernels holds, by stream, the centred dot products of some rows with a set's.
// The set's own rows come first.
type kernels struct {
	set       *trainset.Set
	streams   [2][][]float32
	variances [2]float64 // the mean squared length of the set's centred rows
}

// newKernels looks up the products of a set's entries, and of others, with the
// set's. With μ the set's centre, centring them is
//
//	(x − μ)·(y − μ) = x·y − x·μ − y·μ + μ·μ,
//
// and each term is a weighted mean of products. A missing stream counts as μ.
func newKernels(set *trainset.Set, others []*trainset.Entry) *kernels {
	k, n := &kernels{set: set}, len(set.Entries)
	all := slices.Concat(set.Entries, others)
	for s := range k.streams {
		if !pooled.Has(set.Recipe.Spec.Streams, s) {
			continue
		}
		shares := centreShares(set, s)
		kernel, withCentre := make([][]float32, len(all)), make([]float32, len(all))
		for i, e := range all {
			kernel[i] = make([]float32, n)
			for j, taught := range set.Entries {
				kernel[i][j] = set.Product(s, e, taught)
			}
			withCentre[i] = vec.Dot(kernel[i], shares)
		}
		square := vec.Dot(withCentre[:n], shares)
		for i, e := range all {
			for j, taught := range set.Entries {
				if e.Vectors[s] != nil && taught.Vectors[s] != nil {
					kernel[i][j] += square - withCentre[i] - withCentre[j]
				}
			}
		}
		for j := range n {
			k.variances[s] += float64(kernel[j][j]) / float64(n)
		}
		k.streams[s] = kernel
	}
	return k
}

// solve returns each activity's SVM under a classifier's streams and choices,
// and the kernel that is the weighted sum of the streams'.
func (k *kernels) solve(ctx context.Context, c *windowed.Calibrated) ([]svm.Solution, [][]float32, error) {
	n, mix := len(k.set.Entries), streamWeights(k.set.Recipe, c, k.variances)
	kernel := make([][]float32, max(len(k.streams[0]), len(k.streams[1])))
	for i := range kernel {
		kernel[i] = make([]float32, n)
		for s, stream := range k.streams {
			if mix[s] != 0 {
				vec.AddScaled(kernel[i], float32(mix[s]), stream[i])
			}
		}
	}
	solutions, err := solve(ctx, k.set, svm.Dual, kernel[:n], c.C)
	return solutions, kernel, err
}

// scores returns each activity's decision value for each of the other rows.
func (k *kernels) scores(ctx context.Context, c *windowed.Calibrated) ([][]float64, error) {
	solutions, kernel, err := k.solve(ctx, c)
	if err != nil {
		return nil, err
	}
	others := kernel[len(k.set.Entries):]
	scores := make([][]float64, len(others))
	for i, products := range others {
		scores[i] = make([]float64, len(solutions))
		for a, solution := range solutions {
			scores[i][a] = float64(vec.Dot(products, solution.Weights))
		}
	}
	return scores, nil
}
