package finetune

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
)

type matrix = inference.Matrix

var blas gonum.Implementation

// band is the number of a layer's outputs that are worked on at a time, so that
// no second copy of FC6's 411 MB is ever made.
const band = 256

// dense is a fully connected layer, with a row of weights for each output.
type dense struct {
	weights matrix
	bias    []float32
}

// change is what training added to a published layer. Being small beside the
// layer, it loses nothing that matters when kept in a byte for each weight.
type change struct {
	weights []int8
	steps   []float32 // what one unit of weights is worth, for each output
	bias    []float32
}

func newChange(layer dense) *change {
	return &change{make([]int8, len(layer.weights.Values)), make([]float32, len(layer.bias)), make([]float32, len(layer.bias))}
}

// set records the change of one output's weights.
func (c *change) set(output int, weights []float32) {
	c.steps[output] = backbone.Round(c.weights[output*len(weights):][:len(weights)], weights, math.MaxInt8)
}

// apply returns the layer's outputs, before any ReLU, for each row of x.
func (d dense) apply(x matrix) (matrix, error) {
	y := inference.NewMatrix(x.Rows, len(d.bias))
	err := inference.MulABt(y, x, d.weights)
	for i := range y.Rows {
		add(y.Row(i), 1, d.bias)
	}
	return y, err
}

// applyChanged is apply with a change added to the layer. It may be nil.
func (d dense) applyChanged(ctx context.Context, c *change, x matrix) (matrix, error) {
	y := inference.NewMatrix(x.Rows, len(d.bias))
	var changed dense
	for first := 0; first < y.Columns; first += band {
		if err := ctx.Err(); err != nil {
			return matrix{}, err
		}
		end := min(first+band, y.Columns)
		part := dense{d.weights.Slice(first, end), d.bias[first:end]}
		if c != nil {
			changed.assign(part)
			c.addTo(changed, first)
			part = changed
		}
		outputs, err := part.apply(x)
		if err != nil {
			return matrix{}, err
		}
		for i := range y.Rows {
			copy(y.Row(i)[first:], outputs.Row(i))
		}
	}
	return y, nil
}

// assign makes d a copy of another layer, in its own memory where that fits.
func (d *dense) assign(from dense) {
	d.weights.Rows, d.weights.Columns = from.weights.Rows, from.weights.Columns
	d.weights.Values = append(d.weights.Values[:0], from.weights.Values...)
	d.bias = append(d.bias[:0], from.bias...)
}

// addTo changes a band of the layer that starts at the output first.
func (c *change) addTo(part dense, first int) {
	for i := range part.bias {
		row, step := part.weights.Row(i), c.steps[first+i]
		for j, weight := range c.weights[(first+i)*len(row):][:len(row)] {
			row[j] += step * float32(weight)
		}
		part.bias[i] += c.bias[first+i]
	}
}

// add adds factor times values to dst.
func add(dst []float32, factor float32, values []float32) {
	blas.Saxpy(len(dst), factor, values, 1, dst, 1)
}

// sumRows fills dst with the sum of the rows of m.
func sumRows(dst []float32, m matrix) {
	clear(dst)
	for i := range m.Rows {
		add(dst, 1, m.Row(i))
	}
}

// relu works in place.
func relu(m matrix) matrix {
	for i, value := range m.Values {
		m.Values[i] = max(value, 0)
	}
	return m
}

// softmax turns each row into probabilities.
func softmax(m matrix) {
	for i := range m.Rows {
		row := m.Row(i)
		largest, sum := slices.Max(row), float32(0)
		for j, value := range row {
			row[j] = float32(math.Exp(float64(value - largest)))
			sum += row[j]
		}
		blas.Sscal(len(row), 1/sum, row, 1)
	}
}

// pick copies some rows of m.
func pick(m matrix, rows []int) matrix {
	picked := inference.NewMatrix(len(rows), m.Columns)
	for i, row := range rows {
		copy(picked.Row(i), m.Row(row))
	}
	return picked
}
