// Package svm trains linear support vector machines as LIBLINEAR does by
// default: squared hinge loss, no bias, dual coordinate descent.
//
// Where there are fewer examples than dimensions, keep their dot products in a
// Gram and call Dual: one matrix then serves every class, fold and C.
// Otherwise call Primal.
package svm

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"egolens/shared/parallel"
	"egolens/shared/vec"
)

const (
	// Tolerance is LIBLINEAR's default stopping rule.
	Tolerance = 0.1
	// MaxPasses is the most passes over the examples.
	MaxPasses = 1000
)

// Problem is one class against the rest.
type Problem struct {
	// Positive says which examples belong to the class.
	Positive []bool
	// C is the cost of errors.
	C float64
	// Shares, unless nil, has each example's share of that cost, above 0.
	Shares []float64
	// Tolerance ends training once the projected gradients lie within it.
	Tolerance float64
	// Yield is called before each pass, as by parallel.Checkpoint.
	Yield func()
}

// Solution is a trained SVM.
type Solution struct {
	// Weights has one value an example from Dual, and one a dimension from
	// Primal. A decision value is its dot product with a kernel row or a vector.
	Weights []float32
	// Converged is false if training ended at MaxPasses.
	Converged bool
}

// Dual solves a problem given the dot product of each example with each.
func Dual(ctx context.Context, kernel [][]float32, p Problem) (Solution, error) {
	return descend(ctx, kernelSpace{kernel, make([]float32, len(kernel))}, p)
}

// Primal solves a problem given the examples' vectors, at least one.
func Primal(ctx context.Context, rows [][]float32, p Problem) (Solution, error) {
	return descend(ctx, vectorSpace{rows, make([]float32, len(rows[0]))}, p)
}

// space keeps w = Σ βᵢxᵢ in whichever form is cheaper.
type space interface {
	square(i int) float32             // xᵢ·xᵢ
	decision(i int) float32           // w·xᵢ
	move(i int, step float32)         // w += step xᵢ
	weights(beta []float32) []float32 // for Solution
}

type kernelSpace struct {
	kernel    [][]float32
	decisions []float32
}

func (s kernelSpace) square(i int) float32             { return s.kernel[i][i] }
func (s kernelSpace) decision(i int) float32           { return s.decisions[i] }
func (s kernelSpace) move(i int, step float32)         { vec.AddScaled(s.decisions, step, s.kernel[i]) }
func (s kernelSpace) weights(beta []float32) []float32 { return beta }

type vectorSpace struct {
	rows [][]float32
	w    []float32
}

func (s vectorSpace) square(i int) float32        { return vec.Dot(s.rows[i], s.rows[i]) }
func (s vectorSpace) decision(i int) float32      { return vec.Dot(s.w, s.rows[i]) }
func (s vectorSpace) move(i int, step float32)    { vec.AddScaled(s.w, step, s.rows[i]) }
func (s vectorSpace) weights([]float32) []float32 { return s.w }

// descend is algorithm 3 of Hsieh et al., "A Dual Coordinate Descent Method for
// Large-scale Linear SVM" (2008). It minimises
//
//	½ wᵀw + Σᵢ Cᵢ max(0, 1 − yᵢ wᵀxᵢ)²
//
// through its dual, with Qᵢⱼ = yᵢyⱼ xᵢᵀxⱼ, Dᵢᵢ = 1/(2Cᵢ) and w = Σᵢ yᵢαᵢxᵢ:
//
//	½ αᵀ(Q + D)α − Σᵢ αᵢ,  α ≥ 0.
//
// The same problem always gives the same solution.
func descend(ctx context.Context, s space, p Problem) (Solution, error) {
	n := len(p.Positive)
	d := slices.Repeat([]float64{0.5 / p.C}, n)
	for i, share := range p.Shares {
		d[i] /= share
	}
	beta, curvature, order := make([]float32, n), make([]float64, n), make([]int, n) // βᵢ = yᵢαᵢ
	for i := range n {
		curvature[i], order[i] = float64(s.square(i))+d[i], i
	}
	rng := rand.New(rand.NewPCG(1, 2))
	active, ceiling := n, math.Inf(1)
	for range MaxPasses {
		if err := parallel.Checkpoint(ctx, p.Yield); err != nil {
			return Solution{}, err
		}
		rng.Shuffle(active, func(a, b int) { order[a], order[b] = order[b], order[a] })
		lowest, highest := 0.0, 0.0
		for at := 0; at < active; at++ {
			i, y := order[at], -1.0
			if p.Positive[i] {
				y = 1
			}
			alpha := y * float64(beta[i])
			gradient := y*float64(s.decision(i)) - 1 + d[i]*alpha
			if alpha == 0 && gradient >= 0 {
				if gradient > ceiling { // Far outside the margin: set aside until the end.
					active--
					order[at], order[active] = order[active], i
					at--
				}
				continue
			}
			lowest, highest = min(lowest, gradient), max(highest, gradient)
			next := float32(y * max(alpha-gradient/curvature[i], 0))
			s.move(i, next-beta[i])
			beta[i] = next
		}
		switch settled := highest-lowest <= p.Tolerance; {
		case settled && active == n:
			return Solution{s.weights(beta), true}, nil
		case settled:
			active, ceiling = n, math.Inf(1)
		case highest > 0:
			ceiling = highest
		default:
			ceiling = math.Inf(1)
		}
	}
	return Solution{s.weights(beta), false}, nil
}
