package finetune

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"egolens/server/internal/inference"
	"egolens/shared/head"
)

// network is a head.Head.
type network struct {
	*published
	change6, change7 *change // nil where only the last layer was trained
	last             dense
}

// Run implements head.Head.
func (n *network) Run(pool5 [][]float32) ([]head.Output, error) {
	const together = 1024 // 100 MB of inputs
	outputs := make([]head.Output, 0, len(pool5))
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
			outputs = append(outputs, head.Output{FC6: h6.Row(i), Prob: prob.Row(i)})
		}
	}
	return outputs, nil
}

// hidden returns the activations of FC6 and FC7.
func (n *network) hidden(ctx context.Context, x matrix) (h6, h7 matrix, err error) {
	if h6, err = n.fc6.applyChanged(ctx, n.change6, x); err != nil {
		return h6, h7, err
	}
	relu(h6)
	h7, err = n.fc7.applyChanged(ctx, n.change7, h6)
	relu(h7)
	return h6, h7, err
}

// header starts a marshalled head. The arrays follow it, all little-endian.
type header struct {
	Classes uint16
	Changed bool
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
	data, err := binary.Append(nil, binary.LittleEndian, header{uint16(len(n.last.bias)), n.change6 != nil})
	for _, array := range n.arrays() {
		if err == nil {
			data, err = binary.Append(data, binary.LittleEndian, array)
		}
	}
	return data, err
}

var errDamaged = errors.New("the model's fine-tuned layers are damaged; copy the file again, or train it again")

// Load implements head.Tuner.
func (t *Tuner) Load(ctx context.Context, data []byte) (head.Head, error) {
	var h header
	at, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || h.Classes == 0 {
		return nil, errDamaged
	}
	base, err := t.load(ctx)
	if err != nil {
		return nil, err
	}
	classes, width := int(h.Classes), len(base.fc7.bias)
	if classes*width > len(data) {
		return nil, errDamaged
	}
	n := &network{published: base, last: dense{inference.NewMatrix(classes, width), make([]float32, classes)}}
	if h.Changed {
		n.change6, n.change7 = newChange(base.fc6), newChange(base.fc7)
	}
	for _, array := range n.arrays() {
		size, err := binary.Decode(data[at:], binary.LittleEndian, array)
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
