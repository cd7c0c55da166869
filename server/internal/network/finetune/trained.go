package finetune

import (
	"errors"

	"egolens/server/internal/network/inference"
)

// trainedLayer is a layer whose weights descend.
type trainedLayer struct {
	dense
	velocity, gradient dense
}

func newTrainedLayer(from dense) *trainedLayer {
	zeros := func() dense {
		return dense{inference.NewMatrix(from.weights.Rows, from.weights.Columns), make([]float32, len(from.bias))}
	}
	l := &trainedLayer{velocity: zeros(), gradient: zeros()}
	l.assign(from)
	return l
}

// descend updates the layer, given its inputs and the slope by its outputs. It
// returns the slope by what the inputs were before they were activated.
func (l *trainedLayer) descend(inputs, slope matrix) (matrix, error) {
	before := inference.NewMatrix(inputs.Rows, inputs.Columns)
	if err := errors.Join(inference.MulAB(before, slope, l.weights), inference.MulAtB(l.gradient.weights, slope, inputs)); err != nil {
		return matrix{}, err
	}
	for i, input := range inputs.Values {
		if before.Values[i] *= dropoutGain; input == 0 {
			before.Values[i] = 0
		}
	}
	sumRows(l.gradient.bias, slope)
	for i := range l.weights.Rows {
		update(l.weights.Row(i), l.velocity.weights.Row(i), l.gradient.weights.Row(i))
	}
	update(l.bias, l.velocity.bias, l.gradient.bias)
	return before, nil
}

// changeFrom uses the layer up.
func (l *trainedLayer) changeFrom(base dense) *change {
	add(l.weights.Values, -1, base.weights.Values)
	add(l.bias, -1, base.bias)
	c := newChange(base)
	for i := range l.weights.Rows {
		c.set(i, l.weights.Row(i))
	}
	copy(c.bias, l.bias)
	return c
}

// update is one step with momentum, in PyTorch's form. A nil gradient is zero.
func update(weights, velocity, gradient []float32) {
	blas.Sscal(len(velocity), momentum, velocity, 1)
	if gradient != nil {
		add(velocity, 1, gradient)
	}
	add(weights, -rate, velocity)
}
