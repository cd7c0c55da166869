package backbone

import (
	"fmt"
	"math"

	"egolens/server/internal/network/onnx"
)

// transformer describes a vision transformer (Dosovitskiy et al., 2021), or one for text that
// has the same blocks. Its width is its backbone's Channels, and the side of a patch is its Stride.
type transformer struct {
	depth, heads int
	activation   activation // of the feed-forward layers
	epsilon      float32    // of the layer normalisations

	// The names in the publisher's file. A layer's name lacks ".weight" and ".bias".
	patches     string // the convolution that embeds the patches
	positions   string // the tensor of position embeddings
	classToken  string // a tensor, or "" in a network without a class token
	block       string // the prefix of a block's names, with %d for its index
	attention   attentionNames
	feedForward feedForwardNames
	lastNorm    string

	// needsFloat, if set, picks the fully connected layers that integers would make inaccurate.
	needsFloat func(layer string) bool
	// outliers says that integers are accurate only with the measures in outliers.go.
	outliers bool
}

// The names within the two halves of a block. Each half's scale is a tensor
// that multiplies its output, or "" in a network without layer scale.
type (
	attentionNames   struct{ norm, query, key, value, output, scale string }
	feedForwardNames struct{ norm, hidden, output, scale string }
)

// grid adds the network. Its last grid is the tokens of the patches.
func (t transformer) grid(b *builder, pictures onnx.Value) onnx.Value {
	side, tokens := b.backbone.Grid, t.tokens(b)
	patches := b.Op("Slice", nil, t.encode(b, t.embed(b, pictures), tokens), b.Ints(tokens-side*side), b.Ints(tokens), b.Ints(1))
	return b.reshape(patches, -1, side, side, b.backbone.Channels)
}

// encode adds the blocks and the last normalisation, for inputs of that many tokens
// each. Between the blocks, the tokens of all inputs are the rows of one matrix.
func (t transformer) encode(b *builder, x onnx.Value, tokens int) onnx.Value {
	x = b.reshape(x, -1, b.backbone.Channels)
	for i := range t.depth {
		block, names := fmt.Sprintf(t.block, i), t.attention
		residual := func(y onnx.Value, scale string) onnx.Value {
			if scale != "" {
				y = b.Op("Mul", nil, y, b.tensor(block+scale))
			}
			return b.Op("Add", nil, x, y)
		}
		roles := t.linears(b, t.norm(b, block+names.norm, x), block+names.query, block+names.key, block+names.value)
		x = residual(t.linear(b, block+names.output, t.attend(b, roles[0], roles[1], roles[2], tokens, tokens)), names.scale)
		x = residual(t.feed(b, block, t.norm(b, block+t.feedForward.norm, x)), t.feedForward.scale)
	}
	return b.reshape(t.norm(b, t.lastNorm, x), -1, tokens, b.backbone.Channels)
}

// tokens counts a picture's tokens: the class token if there is one, then the patches.
func (t transformer) tokens(b *builder) int {
	patches := b.backbone.Grid * b.backbone.Grid
	if t.classToken == "" {
		return patches
	}
	return 1 + patches
}

// embed returns each picture's tokens, with their position embeddings added.
func (t transformer) embed(b *builder, pictures onnx.Value) onnx.Value {
	side, width, patch := b.backbone.Grid, b.backbone.Channels, []int{b.backbone.Stride, b.backbone.Stride}
	x := b.Op("Conv", onnx.Attrs{"kernel_shape": patch, "strides": patch},
		b.channelsFirst(pictures), b.tensor(t.patches+".weight"), b.tensor(t.patches+".bias"))
	x = b.reshape(b.channelsLast(x), -1, side*side, width)

	// What is added to the tokens is constant, and ONNX Runtime works it out once.
	var rows []onnx.Value
	positions := b.tensors[t.positions].Floats()
	if t.classToken != "" {
		x = b.Op("Pad", nil, x, b.Ints(0, 1, 0, 0, 0, 0)) // zeros, to which the class token is added
		class := b.tensors[t.classToken].Floats()
		for i := range class {
			class[i] += positions[i]
		}
		rows, positions = append(rows, onnx.Constant(b.Graph, class, 1, width)), positions[width:]
	}
	trained := int(math.Sqrt(float64(len(positions) / width))) // the side of the grid that the positions were learnt on
	grid := b.channelsFirst(onnx.Constant(b.Graph, positions, 1, trained, trained, width))
	grid = b.Op("Resize", onnx.Attrs{"mode": "cubic"}, grid, "", "", b.Ints(1, width, side, side))
	rows = append(rows, b.reshape(b.channelsLast(grid), -1, width))
	return b.Op("Add", nil, x, b.cast(b.Op("Concat", onnx.Attrs{"axis": 0}, rows...), b.float()))
}

// attend lets each input's queries attend to its tokens. It uses plain operators, because ONNX
// Runtime's own MultiHeadAttention is no faster, and gives wrong values on at least one WebGPU driver.
func (t transformer) attend(b *builder, query, key, value onnx.Value, queries, tokens int) onnx.Value {
	width := b.backbone.Channels
	headWidth := width / t.heads
	transpose := func(x onnx.Value, order ...int) onnx.Value { return b.Op("Transpose", onnx.Attrs{"perm": order}, x) }
	heads := func(x onnx.Value, rows int) onnx.Value { // input, head, row, value
		return transpose(b.reshape(x, -1, rows, t.heads, headWidth), 0, 2, 1, 3)
	}
	query = b.Op("Mul", nil, heads(query, queries), b.floats([]float32{float32(1 / math.Sqrt(float64(headWidth)))}))
	weights := b.Op("MatMul", nil, query, transpose(heads(key, tokens), 0, 1, 3, 2))
	if t.outliers && b.integer() {
		weights = b.portableSoftmax(weights, tokens)
	} else {
		weights = b.Op("Softmax", nil, weights)
	}
	return b.reshape(transpose(b.Op("MatMul", nil, weights, heads(value, tokens)), 0, 2, 1, 3), -1, width)
}

// feed adds the two feed-forward layers of a block.
func (t transformer) feed(b *builder, block string, x onnx.Value) onnx.Value {
	hidden := t.activation(b, t.linear(b, block+t.feedForward.hidden, x))
	if t.outliers && b.integer() {
		return b.rowwiseLinear(block+t.feedForward.output, hidden)
	}
	return t.linear(b, block+t.feedForward.output, hidden)
}

func (t transformer) linear(b *builder, layer string, x onnx.Value) onnx.Value {
	return t.linears(b, x, layer)[0]
}

// linears applies several fully connected layers to one input.
func (t transformer) linears(b *builder, x onnx.Value, layers ...string) (outputs []onnx.Value) {
	if t.outliers && b.integer() {
		return b.rotatedLinears(x, layers...)
	}
	for _, layer := range layers {
		if t.needsFloat != nil && t.needsFloat(layer) {
			outputs = append(outputs, b.floatLinear(layer, x))
		} else {
			outputs = append(outputs, b.linear(layer, x))
		}
	}
	return outputs
}

func (t transformer) norm(b *builder, layer string, x onnx.Value) onnx.Value {
	return b.Op("LayerNormalization", onnx.Attrs{"epsilon": t.epsilon}, x, b.tensor(layer+".weight"), b.tensor(layer+".bias"))
}
