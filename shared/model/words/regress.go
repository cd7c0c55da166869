package words

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"egolens/shared/model/trainset"
	"egolens/shared/parallel"
	"egolens/shared/vec"
)

const (
	// freedom is λ below: how far examples may move the answers from those of the words.
	freedom = 40
	// biasFreedom is β: the same for what an activity gains on every picture, as a share of freedom.
	biasFreedom = 0.1
	// Training ends once no row's αᵢ moves by more than tolerance in a pass, or after maxPasses.
	tolerance = 1e-3
	maxPasses = 30
	// rowSteps is the iterations that solve for one row while the others stay fixed.
	rowSteps = 8
	// rowsPerCheckpoint keeps the calls of parallel.Checkpoint a few milliseconds apart.
	rowsPerCheckpoint = 64
)

// regress returns, for each of a set's activities, the weights and bias that
// correct the logits of its concept. It is logistic regression with the words as its prior:
//
//	minimise  Σᵢ cᵢ × crossEntropy(z(xᵢ) + W(xᵢ − μ) + b, yᵢ) + (‖W‖² + ‖b‖²/β) / 2λ
//
// z gives the concepts' logits, and μ is the mean picture. cᵢ is 1/√n for a row of
// a take of n, since those are near copies. It is solved by dual coordinate ascent
// (Shalev-Shwartz and Zhang, 2013): W = λ Σᵢ αᵢ(xᵢ − μ), and at the optimum
// αᵢ = cᵢ(yᵢ − pᵢ), where pᵢ holds the row's probabilities.
func regress(ctx context.Context, set *trainset.Set, concepts []concept) (weights [][]float32, biases []float32, _ error) {
	rows, centre, err := newRows(ctx, set, concepts)
	if err != nil {
		return nil, nil, err
	}
	weights, biases = make([][]float32, len(concepts)), make([]float32, len(concepts))
	for a := range weights {
		weights[a] = make([]float32, len(centre))
	}
	rng, logits := rand.New(rand.NewPCG(1, 0)), make([]float64, len(concepts))
	for pass, moved := 0, math.Inf(1); pass < maxPasses && moved > tolerance; pass++ {
		moved = 0
		for n, i := range rng.Perm(len(rows)) {
			if n%rowsPerCheckpoint == 0 {
				if err := parallel.Checkpoint(ctx, set.Yield); err != nil {
					return nil, nil, err
				}
			}
			r := &rows[i]
			for a := range logits {
				logits[a] = r.prior[a] + float64(vec.Dot(weights[a], r.x)+biases[a])
			}
			for a, step := range r.improve(logits) {
				if math.Abs(step) > tolerance*tolerance {
					vec.AddScaled(weights[a], float32(freedom*step), r.x)
					biases[a] += float32(freedom * biasFreedom * step)
					r.alpha[a] += step
					moved = max(moved, math.Abs(step))
				}
			}
		}
	}
	for a := range biases {
		biases[a] -= vec.Dot(weights[a], centre)
	}
	return weights, biases, nil
}

// row is one example in the terms of regress.
type row struct {
	x            []float32 // less μ
	label        int
	cost         float64
	reach        float64 // how far a unit of the row's own α moves its logits
	prior, alpha []float64
}

func newRows(ctx context.Context, set *trainset.Set, concepts []concept) (rows []row, centre []float32, _ error) {
	pictures, takeSizes := make([][]float32, len(set.Entries)), map[trainset.Unit]float64{}
	for i, e := range set.Entries {
		pictures[i] = e.Picture
		takeSizes[e.Take()]++
	}
	centre = vec.Mean(pictures)
	for i, e := range set.Entries {
		if i%rowsPerCheckpoint == 0 {
			if err := parallel.Checkpoint(ctx, set.Yield); err != nil {
				return nil, nil, err
			}
		}
		x := slices.Clone(e.Picture)
		vec.AddScaled(x, -1, centre)
		rows = append(rows, row{
			x: x, label: set.Labels[i], cost: 1 / math.Sqrt(takeSizes[e.Take()]), reach: freedom * (float64(vec.Dot(x, x)) + biasFreedom),
			prior: logitsOf(concepts, e.Picture), alpha: make([]float64, len(concepts)),
		})
	}
	return rows, centre, nil
}

// improve returns the change in the row's α that brings it near c(y − p), given
// its logits now. A probability moves by at most half of what the logits do,
// so with this damping no step overshoots.
func (r *row) improve(logits []float64) []float64 {
	change, moved, damping := make([]float64, len(logits)), slices.Clone(logits), 1/(1+r.cost*r.reach/2)
	for range rowSteps {
		total := vec.LogSumExp(moved)
		for a := range change {
			wanted := -r.cost * math.Exp(moved[a]-total)
			if a == r.label {
				wanted += r.cost
			}
			change[a] += damping * (wanted - r.alpha[a] - change[a])
			moved[a] = logits[a] + r.reach*change[a]
		}
	}
	return change
}
