package model

import (
	"context"
	"math"
	"slices"

	"egolens/shared/svm"
)

// trainMachines gives each judge its machine.
func (l *lesson) trainMachines(ctx context.Context, judges []*judge) error {
	var k *kernels
	if l.grams != nil {
		k = l.kernels(nil)
	}
	centres := l.centres()
	for _, j := range judges {
		var (
			weights [][2][]float32
			err     error
		)
		if k != nil {
			weights, err = k.weights(ctx, j, centres)
		} else {
			weights, err = l.primalWeights(ctx, j, centres)
		}
		if err != nil {
			return err
		}
		m := &machine{blocks: l.recipe.blocks(), planes: make([][2]plane, len(weights))}
		for a := range weights {
			for s, w := range weights[a] {
				if w != nil {
					m.planes[a][s] = m.plane(w, centres[s])
				}
			}
		}
		j.classifier = m
	}
	return nil
}

// centres returns what is subtracted from each stream: zero without centring.
func (l *lesson) centres() (centres [2][]float32) {
	for s := range centres {
		centres[s] = make([]float32, l.recipe.rowLen())
		for i, share := range l.centreShares(s) {
			if share > 0 {
				svm.AddScaled(centres[s], share, l.entries[i].vectors[s])
			}
		}
	}
	return centres
}

// weights solves in the dual, and returns w = Σᵢ βᵢ (xᵢ − μ) by activity and stream.
func (k *kernels) weights(ctx context.Context, j *judge, centres [2][]float32) ([][2][]float32, error) {
	l, m := k.lesson, j.mix(k.lesson.recipe)
	solutions, _, err := k.solve(ctx, m, j.C)
	if err != nil {
		return nil, err
	}
	j.Unconverged = slices.ContainsFunc(solutions, unconverged)
	m = m.levelled(l.recipe, k.spreads)
	weights := make([][2][]float32, len(solutions))
	return weights, parallel(len(solutions), func(a int) error {
		for s := range m {
			if !has(j.Streams, s) {
				continue
			}
			betas, rows := []float32{0}, [][]float32{centres[s]}
			for i, e := range l.entries {
				if beta := float32(m[s]) * solutions[a].Weights[i]; beta != 0 && e.vectors[s] != nil {
					betas, rows = append(betas, beta), append(rows, e.vectors[s])
					betas[0] -= beta
				}
			}
			w := make([]float32, len(centres[s]))
			for batch := range slices.Chunk(rows, 256) {
				if err := ctx.Err(); err != nil {
					return err
				}
				svm.Combine(w, betas, batch)
				betas = betas[len(batch):]
			}
			weights[a][s] = w
		}
		return nil
	})
}

// primalWeights solves the same problem as kernels.weights on the rows themselves.
func (l *lesson) primalWeights(ctx context.Context, j *judge, centres [2][]float32) ([][2][]float32, error) {
	n := l.recipe.rowLen()
	stream := func(vector []float32, s int) []float32 { // of a vector that joins the judge's streams
		switch {
		case !has(j.Streams, s):
			return nil
		case s == 0:
			return vector[:n]
		}
		return vector[len(vector)-n:]
	}
	rows, spreads := make([][]float32, len(l.entries)), [2]float64{}
	for i, e := range l.entries {
		rows[i] = make([]float32, n*j.Streams.Count())
		for s, vector := range e.vectors {
			if x := stream(rows[i], s); x != nil && vector != nil {
				copy(x, vector)
				svm.AddScaled(x, -1, centres[s])
				spreads[s] += float64(svm.Dot(x, x)) / float64(len(rows))
			}
		}
	}
	m := j.mix(l.recipe).levelled(l.recipe, spreads)
	weigh := func(vector []float32) (streams [2][]float32) {
		for s := range streams {
			streams[s] = stream(vector, s)
			multiply(streams[s], float32(math.Sqrt(m[s])))
		}
		return streams
	}
	for _, x := range rows {
		weigh(x)
	}
	solutions, err := l.solve(ctx, svm.Primal, rows, j.C)
	if err != nil {
		return nil, err
	}
	j.Unconverged = slices.ContainsFunc(solutions, unconverged)
	weights := make([][2][]float32, len(solutions))
	for a, solution := range solutions {
		weights[a] = weigh(solution.Weights)
	}
	return weights, nil
}

func unconverged(s svm.Solution) bool { return !s.Converged }
