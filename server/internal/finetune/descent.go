package finetune

import (
	"context"
	"errors"
	"math"
	"slices"

	"egolens/server/internal/inference"
)

// descent minimises the mean cross-entropy of
//
//	softmax(last(dropout(relu(fc7(dropout(relu(fc6(x))))))))
//
// Where only the last layer trains, what comes before its dropout is worked out
// once, and fc6 and fc7 are nil.
type descent struct {
	labels []int
	// drops says, of one activation after another, whether dropout silences it.
	drops     func() bool
	fc6       *dualLayer
	fc7, last *trainedLayer
	frozen    matrix
}

func (d *descent) start(ctx context.Context, base *published, last dense, pool5 [][]float32, lastOnly bool) error {
	x, err := base.stack(pool5)
	if err != nil {
		return err
	}
	d.last = newTrainedLayer(last)
	if lastOnly {
		_, d.frozen, err = (&network{published: base}).hidden(ctx, x)
		return err
	}
	d.fc7 = newTrainedLayer(base.fc7)
	d.fc6, err = newDualLayer(ctx, base.fc6, x)
	return err
}

// step descends once, on the examples with these indices.
func (d *descent) step(ctx context.Context, batch []int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	h6, h7, err := d.hidden(batch)
	if err != nil {
		return err
	}
	// slope is the loss's gradient by the outputs of one layer after another.
	slope, err := d.last.apply(h7)
	if err != nil {
		return err
	}
	softmax(slope)
	for i, example := range batch {
		slope.Row(i)[d.labels[example]]--
	}
	blas.Sscal(len(slope.Values), 1/float32(len(batch)), slope.Values, 1)
	if math.IsNaN(float64(slices.Max(slope.Values))) {
		return errors.New("fine-tuning diverged; give it VGG16's pool5 vectors unscaled")
	}

	if slope, err = d.last.descend(h7, slope); err != nil || d.fc7 == nil {
		return err
	}
	if slope, err = d.fc7.descend(h6, slope); err != nil {
		return err
	}
	d.fc6.descend(batch, slope)
	return nil
}

// hidden returns the activations of FC6 and FC7, after dropout.
func (d *descent) hidden(batch []int) (h6, h7 matrix, err error) {
	if d.fc7 == nil {
		return matrix{}, d.activate(pick(d.frozen, batch)), nil
	}
	if h6, err = d.fc6.apply(batch); err != nil {
		return h6, h7, err
	}
	h7, err = d.fc7.apply(d.activate(h6))
	return h6, d.activate(h7), err
}

// dropoutGain makes up for the half of the activations that dropout silences.
const dropoutGain = 2

// activate applies ReLU and dropout in place.
func (d *descent) activate(m matrix) matrix {
	for i, value := range m.Values {
		if m.Values[i] = dropoutGain * max(value, 0); d.drops() {
			m.Values[i] = 0
		}
	}
	return m
}

// finish returns the trained network.
func (d *descent) finish(ctx context.Context, base *published) (n *network, err error) {
	n = &network{published: base, last: d.last.dense}
	if d.fc7 != nil {
		n.change7 = d.fc7.changeFrom(base.fc7)
		n.change6, err = d.fc6.change(ctx, base.fc6)
	}
	return n, err
}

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
