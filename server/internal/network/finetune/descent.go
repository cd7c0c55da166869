package finetune

import (
	"context"
	"errors"
	"math"
	"slices"
)

// descent minimises the mean cross-entropy of
//
//	softmax(last(dropout(relu(fc7(dropout(relu(fc6(x))))))))
//
// Where only the last layer trains, what comes before its dropout is worked out
// once, and fc6 and fc7 are nil.
type descent struct {
	network *network // its last layer holds the starting weights
	labels  []int
	// drops says, of one activation after another, whether dropout silences it.
	drops     func() bool
	fc6       *dualLayer
	fc7, last *trainedLayer
	frozen    matrix
	scale     float32 // what frozen has been multiplied by
}

func (d *descent) start(ctx context.Context, vectors [][]float32, lastOnly bool) error {
	n := d.network
	x, err := n.stack(vectors)
	if err != nil {
		return err
	}
	d.last, d.scale = newTrainedLayer(n.last), 1
	switch {
	case n.published == nil:
		// One rate suits vectors of any origin once their mean square is one.
		if length := blas.Snrm2(len(x.Values), x.Values, 1); length > 0 {
			d.scale = float32(math.Sqrt(float64(len(x.Values)))) / length
		}
		blas.Sscal(len(x.Values), d.scale, x.Values, 1)
		d.frozen = x
	case lastOnly:
		_, d.frozen, err = n.hidden(ctx, x)
	default:
		d.fc7 = newTrainedLayer(n.fc7)
		d.fc6, err = newDualLayer(ctx, n.fc6, x)
	}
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
		return matrix{}, d.dropout(pick(d.frozen, batch)), nil
	}
	if h6, err = d.fc6.apply(batch); err != nil {
		return h6, h7, err
	}
	h7, err = d.fc7.apply(d.dropout(relu(h6)))
	return h6, d.dropout(relu(h7)), err
}

// dropoutGain makes up for the half of the activations that dropout silences.
const dropoutGain = 2

// dropout works in place.
func (d *descent) dropout(m matrix) matrix {
	for i := range m.Values {
		if m.Values[i] *= dropoutGain; d.drops() {
			m.Values[i] = 0
		}
	}
	return m
}

// finish puts what was learnt into the network.
func (d *descent) finish(ctx context.Context) (err error) {
	n := d.network
	n.last = d.last.dense
	blas.Sscal(len(n.last.weights.Values), d.scale, n.last.weights.Values, 1)
	if d.fc7 != nil {
		n.change7 = d.fc7.changeFrom(n.fc7)
		n.change6, err = d.fc6.change(ctx, n.fc6)
	}
	return err
}
