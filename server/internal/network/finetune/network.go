package finetune

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"egolens/server/internal/network/inference"
	"egolens/shared/fclayers"
)

// network implements fclayers.Layers.
type network struct {
	*published               // nil where the last layer is alone
	change6, change7 *change // nil where only the last layer was trained
	last             dense
}

// Run implements fclayers.Layers.
func (n *network) Run(pool5 [][]float32) ([]fclayers.Output, error) {
	const together = 1024 // 100 MB of inputs
	outputs := make([]fclayers.Output, 0, len(pool5))
	for vectors := range slices.Chunk(pool5, together) {
		x, err := n.stack(vectors)
		if err != nil {
			return nil, err
		}
		h6, h7, err := n.hidden(context.Background(), x)
		if err != nil {
			return nil, err
		}
		prob, err := n.last.apply(h7)
		if err != nil {
			return nil, err
		}
		softmax(prob)
		for i := range vectors {
			outputs = append(outputs, fclayers.Output{FC6: h6.Row(i), Prob: prob.Row(i)})
		}
	}
	return outputs, nil
}

// stack copies vectors into a matrix.
func (n *network) stack(vectors [][]float32) (matrix, error) {
	first := n.last
	if n.published != nil {
		first = n.fc6
	}
	for _, vector := range vectors {
		if len(vector) != first.weights.Columns {
			return matrix{}, fmt.Errorf("the layers to fine-tune take %d values, not %d; for FC6, use the appearance of vgg16's pool5", first.weights.Columns, len(vector))
		}
	}
	return matrix{Rows: len(vectors), Columns: first.weights.Columns, Values: slices.Concat(vectors...)}, nil
}

// hidden returns the activations of FC6 and FC7. Without them, both are x.
func (n *network) hidden(ctx context.Context, x matrix) (h6, h7 matrix, err error) {
	if n.published == nil {
		return x, x, nil
	}
	if h6, err = n.fc6.applyChanged(ctx, n.change6, x); err != nil {
		return h6, h7, err
	}
	h7, err = n.fc7.applyChanged(ctx, n.change7, relu(h6))
	return h6, relu(h7), err
}

// header starts marshalled layers. The arrays follow it, all little-endian.
type header struct {
	Classes, Width     uint32 // the shape of the last layer
	Published, Changed bool
}

func (n *network) arrays() []any {
	arrays := []any{n.last.weights.Values, n.last.bias}
	for _, c := range []*change{n.change6, n.change7} {
		if c != nil {
			arrays = append(arrays, c.weights, c.steps, c.bias)
		}
	}
	return arrays
}

// MarshalBinary leaves out the published weights, which Load reads again.
func (n *network) MarshalBinary() ([]byte, error) {
	h := header{uint32(n.last.weights.Rows), uint32(n.last.weights.Columns), n.published != nil, n.change6 != nil}
	data, err := binary.Append(nil, binary.LittleEndian, h)
	for _, array := range n.arrays() {
		if err == nil {
			data, err = binary.Append(data, binary.LittleEndian, array)
		}
	}
	return data, err
}

var errDamaged = errors.New("the model's fine-tuned layers are damaged; copy the file again, or train it again")

// Load implements fclayers.Tuner.
func (t *Tuner) Load(ctx context.Context, data []byte) (fclayers.Layers, error) {
	var h header
	at, err := binary.Decode(data, binary.LittleEndian, &h)
	if size := uint64(h.Classes) * uint64(h.Width); err != nil || size == 0 || size > uint64(len(data)) {
		return nil, errDamaged
	}
	n := &network{last: dense{inference.NewMatrix(int(h.Classes), int(h.Width)), make([]float32, h.Classes)}}
	if h.Published {
		if n.published, err = t.load(ctx); err != nil {
			return nil, err
		}
		if int(h.Width) != len(n.fc7.bias) {
			return nil, errDamaged
		}
		if h.Changed {
			n.change6, n.change7 = newChange(n.fc6), newChange(n.fc7)
		}
	}
	for _, array := range n.arrays() {
		// Given more bytes than it needs, Decode runs off the end of an []int8.
		size, err := binary.Decode(data[at:min(at+binary.Size(array), len(data))], binary.LittleEndian, array)
		if err != nil {
			return nil, errDamaged
		}
		at += size
	}
	if at != len(data) {
		return nil, errDamaged
	}
	return n, nil
}
