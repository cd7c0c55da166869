package model

import (
	"context"
	"slices"

	"egolens/shared/svm"
)

// kernels holds, by stream, the dot products of some rows with a lesson's. The
// lesson's own rows come first.
type kernels struct {
	lesson  *lesson
	streams [2][][]float32
	spreads [2]float64 // mean square length of the lesson's rows
}

// kernels reads the products of the lesson's and the other entries out of the
// Gram matrices. With μ the lesson's centre, centring them is
//
//	(x − μ)·(y − μ) = x·y − x·μ − y·μ + μ·μ,
//
// and each term is a weighted mean of products. A missing stream counts as μ.
func (l *lesson) kernels(others []*entry) *kernels {
	k, n := &kernels{lesson: l}, len(l.entries)
	all := slices.Concat(l.entries, others)
	for s := range k.streams {
		if !has(l.recipe.Spec.Streams, s) {
			continue
		}
		shares := l.centreShares(s)
		kernel, withCentre := make([][]float32, len(all)), make([]float32, len(all))
		for i, e := range all {
			kernel[i] = make([]float32, n)
			for j, taught := range l.entries {
				kernel[i][j] = l.grams[s].At(e.place, taught.place)
			}
			withCentre[i] = svm.Dot(kernel[i], shares)
		}
		square := svm.Dot(withCentre[:n], shares)
		for i, e := range all {
			for j, taught := range l.entries {
				if e.vectors[s] != nil && taught.vectors[s] != nil {
					kernel[i][j] += square - withCentre[i] - withCentre[j]
				}
			}
		}
		for j := range n {
			k.spreads[s] += float64(kernel[j][j]) / float64(n)
		}
		k.streams[s] = kernel
	}
	return k
}

// centreShares returns each entry's share in a stream's centre: all zero if
// the recipe does not centre. The centre is the mean of the activities' means.
// The plain mean would lie within the activity with the most rows, and an SVM
// without a bias scores 0 there.
func (l *lesson) centreShares(s int) []float32 {
	shares, counts, activities := make([]float32, len(l.entries)), make([]int, len(l.activities)), 0
	for i, e := range l.entries {
		if l.recipe.Centre && e.vectors[s] != nil {
			if counts[l.labels[i]]++; counts[l.labels[i]] == 1 {
				activities++
			}
			shares[i] = 1
		}
	}
	for i, label := range l.labels {
		shares[i] /= float32(max(activities*counts[label], 1))
	}
	return shares
}

// solve returns each activity's machine for this mix of the streams, and the
// mixed kernel.
func (k *kernels) solve(ctx context.Context, m mix, c float64) ([]svm.Solution, [][]float32, error) {
	l := k.lesson
	m = m.levelled(l.recipe, k.spreads)
	kernel := make([][]float32, max(len(k.streams[0]), len(k.streams[1])))
	for i := range kernel {
		kernel[i] = make([]float32, len(l.entries))
		for s, stream := range k.streams {
			if m[s] != 0 {
				svm.AddScaled(kernel[i], float32(m[s]), stream[i])
			}
		}
	}
	solutions, err := l.solve(ctx, svm.Dual, kernel[:len(l.entries)], c)
	return solutions, kernel, err
}

// scores returns each activity's decision value for each of the other rows.
func (k *kernels) scores(ctx context.Context, m mix, c float64) ([][]float64, error) {
	solutions, kernel, err := k.solve(ctx, m, c)
	if err != nil {
		return nil, err
	}
	others := kernel[len(k.lesson.entries):]
	scores := make([][]float64, len(others))
	for i, products := range others {
		scores[i] = make([]float64, len(solutions))
		for a, solution := range solutions {
			scores[i][a] = float64(svm.Dot(products, solution.Weights))
		}
	}
	return scores, nil
}

// mix is the weight of each stream in a dot product.
type mix [2]float64

// leastSpread keeps rows that are all but equal from being blown up.
const leastSpread = 1e-4

// levelled returns the mix under which centred rows have a mean square length
// of 1, so that C means the same whatever the backbone and the footage.
func (m mix) levelled(r Recipe, spreads [2]float64) mix {
	if !r.Centre {
		return m
	}
	spread := max(m[0]*spreads[0]+m[1]*spreads[1], leastSpread)
	return mix{m[0] / spread, m[1] / spread}
}
