package linear

import (
	"context"
	"math"
	"slices"

	"egolens/shared/model/pooled"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/parallel"
	"egolens/shared/svm"
	"egolens/shared/vec"
)

// dualWeights solves in the dual, and returns w = Σᵢ βᵢ (xᵢ − μ) by activity and
// stream. It sets c.Unconverged.
func dualWeights(ctx context.Context, k *kernels, c *windowed.Calibrated, centres [2][]float32) ([][2][]float32, error) {
	solutions, _, err := k.solve(ctx, c)
	if err != nil {
		return nil, err
	}
	c.Unconverged = slices.ContainsFunc(solutions, unconverged)
	mix := streamWeights(k.set.Recipe, c, k.variances)
	weights := make([][2][]float32, len(solutions))
	return weights, parallel.For(len(solutions), func(a int) error {
		for s := range mix {
			if !pooled.Has(c.Streams, s) {
				continue
			}
			betas, rows := []float32{0}, [][]float32{centres[s]}
			for i, e := range k.set.Entries {
				if beta := float32(mix[s]) * solutions[a].Weights[i]; beta != 0 && e.Vectors[s] != nil {
					betas, rows = append(betas, beta), append(rows, e.Vectors[s])
					betas[0] -= beta
				}
			}
			w := make([]float32, len(centres[s]))
			for batch := range slices.Chunk(rows, 256) {
				if err := parallel.Checkpoint(ctx, k.set.Yield); err != nil {
					return err
				}
				vec.Combine(w, betas, batch)
				betas = betas[len(batch):]
			}
			weights[a][s] = w
		}
		return nil
	})
}

// primalWeights solves the same problem as dualWeights on the rows themselves.
func primalWeights(ctx context.Context, set *trainset.Set, c *windowed.Calibrated, centres [2][]float32) ([][2][]float32, error) {
	var lengths [2]int // 0 for a stream that the classifier does not read
	for s := range lengths {
		if pooled.Has(c.Streams, s) {
			lengths[s] = pooled.Len(set.Recipe, s)
		}
	}
	// stream returns one stream's part of a vector that joins the classifier's streams.
	stream := func(vector []float32, s int) []float32 {
		switch {
		case lengths[s] == 0:
			return nil
		case s == pooled.Appearance:
			return vector[:lengths[s]]
		}
		return vector[lengths[pooled.Appearance]:]
	}
	rows, variances := make([][]float32, len(set.Entries)), [2]float64{}
	for i, e := range set.Entries {
		rows[i] = make([]float32, lengths[0]+lengths[1])
		for s, vector := range e.Vectors {
			if x := stream(rows[i], s); x != nil && vector != nil {
				copy(x, vector)
				vec.AddScaled(x, -1, centres[s])
				variances[s] += float64(vec.Dot(x, x)) / float64(len(rows))
			}
		}
	}
	mix := streamWeights(set.Recipe, c, variances)
	weigh := func(vector []float32) (streams [2][]float32) {
		for s := range streams {
			streams[s] = stream(vector, s)
			vec.Scale(streams[s], float32(math.Sqrt(mix[s])))
		}
		return streams
	}
	for _, x := range rows {
		weigh(x)
	}
	solutions, err := solve(ctx, set, svm.Primal, rows, c.C)
	if err != nil {
		return nil, err
	}
	c.Unconverged = slices.ContainsFunc(solutions, unconverged)
	weights := make([][2][]float32, len(solutions))
	for a, solution := range solutions {
		weights[a] = weigh(solution.Weights)
	}
	return weights, nil
}

func unconverged(s svm.Solution) bool { return !s.Converged }
