package finetune

import (
	"context"

	"egolens/server/internal/network/inference"
)

// dualLayer trains FC6 without touching its hundred million weights. Its inputs
// X are fixed, and each gradient of its weights is a sum of their rows, so after
// any number of steps
//
//	W = W₀ + Aᵀ X,  b = b₀ + Aᵀ 1
//
// for a matrix A with a row for each example. The outputs for the examples are
//
//	X Wᵀ + b = (X W₀ᵀ + b₀) + (X Xᵀ + 1) A
//
// in which both brackets are worked out once. The descent is exactly that on W,
// but a step costs one product over the examples, not two over 25,088 inputs.
type dualLayer struct {
	inputs      matrix // X
	published   matrix // X W₀ᵀ + b₀
	gram        matrix // X Xᵀ + 1
	a, velocity matrix
}

func newDualLayer(ctx context.Context, base dense, x matrix) (l *dualLayer, err error) {
	l = &dualLayer{inputs: x, a: inference.NewMatrix(x.Rows, len(base.bias)), velocity: inference.NewMatrix(x.Rows, len(base.bias))}
	if l.published, err = base.applyChanged(ctx, nil, x); err != nil {
		return nil, err
	}
	ones := make([]float32, x.Rows)
	for i := range ones {
		ones[i] = 1
	}
	l.gram, err = dense{x, ones}.applyChanged(ctx, nil, x)
	return l, err
}

// apply returns the outputs, before the ReLU, for a batch of the examples.
func (l *dualLayer) apply(batch []int) (matrix, error) {
	y := inference.NewMatrix(len(batch), l.a.Columns)
	err := inference.MulAB(y, pick(l.gram, batch), l.a)
	add(y.Values, 1, pick(l.published, batch).Values)
	return y, err
}

// descend updates the layer, given the slope by its outputs for a batch.
func (l *dualLayer) descend(batch []int, slope matrix) {
	gradients := make([][]float32, l.a.Rows)
	for i, example := range batch {
		gradients[example] = slope.Row(i)
	}
	for example, gradient := range gradients {
		update(l.a.Row(example), l.velocity.Row(example), gradient)
	}
}

// change multiplies Aᵀ X out, so that saved layers hold no example's vector.
func (l *dualLayer) change(ctx context.Context, base dense) (*change, error) {
	c := newChange(base)
	sumRows(c.bias, l.a)
	room := inference.NewMatrix(min(band, l.a.Columns), l.inputs.Columns)
	for first := 0; first < l.a.Columns; first += band {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a := inference.NewMatrix(l.a.Rows, min(band, l.a.Columns-first))
		for i := range a.Rows {
			copy(a.Row(i), l.a.Row(i)[first:])
		}
		weights := room.Slice(0, a.Columns)
		if err := inference.MulAtB(weights, a, l.inputs); err != nil {
			return nil, err
		}
		for i := range weights.Rows {
			c.set(first+i, weights.Row(i))
		}
	}
	return c, nil
}
