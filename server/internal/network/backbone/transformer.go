package backbone

import (
	"fmt"
	"math"

	"egolens/server/internal/network/onnx"
)

// transformer describes a vision transformer (Dosovitskiy et al., 2021). Its
// width is its backbone's Channels, and the side of a patch is its Stride.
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
}

// The names within the two halves of a block. Each half's scale is a tensor
// that multiplies its output, or "" in a network without layer scale.
type (
	attentionNames   struct{ norm, query, key, value, output, scale string }
	feedForwardNames struct{ norm, hidden, output, scale string }
)

// grid adds the network. Its last grid is the tokens of the patches. Between
// the blocks, the tokens of all pictures are the rows of one matrix.
func (t transformer) grid(b *builder, pictures onnx.Value) onnx.Value {
	side, width, tokens := b.backbone.Grid, b.backbone.Channels, t.tokens(b)
	x := b.reshape(t.embed(b, pictures), -1, width)
	for i := range t.depth {
		block := fmt.Sprintf(t.block, i)
		residual := func(y onnx.Value, scale string) onnx.Value {
			if scale != "" {
				y = b.Op("Mul", nil, y, b.tensor(block+scale))
			}
			return b.Op("Add", nil, x, y)
		}
		x = residual(t.attend(b, block, t.norm(b, block+t.attention.norm, x)), t.attention.scale)
		hidden := t.activation(b, t.linear(b, block+t.feedForward.hidden, t.norm(b, block+t.feedForward.norm, x)))
		x = residual(t.linear(b, block+t.feedForward.output, hidden), t.feedForward.scale)
	}
	x = b.reshape(t.norm(b, t.lastNorm, x), -1, tokens, width)
	patches := b.Op("Slice", nil, x, b.Ints(tokens-side*side), b.Ints(tokens), b.Ints(1))
	return b.reshape(patches, -1, side, side, width)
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

// attend builds attention from plain operators, because ONNX Runtime's own
// MultiHeadAttention gives wrong values on at least one WebGPU driver.
func (t transformer) attend(b *builder, block string, x onnx.Value) onnx.Value {
	width := b.backbone.Channels
	headWidth := width / t.heads
	transpose := func(x onnx.Value, order ...int) onnx.Value { return b.Op("Transpose", onnx.Attrs{"perm": order}, x) }
	heads := func(layer string) onnx.Value { // picture, head, token, value
		return transpose(b.reshape(t.linear(b, block+layer, x), -1, t.tokens(b), t.heads, headWidth), 0, 2, 1, 3)
	}
	query := b.Op("Mul", nil, heads(t.attention.query), b.floats([]float32{float32(1 / math.Sqrt(float64(headWidth)))}))
	weights := b.Op("Softmax", nil, b.Op("MatMul", nil, query, transpose(heads(t.attention.key), 0, 1, 3, 2)))
	mixed := transpose(b.Op("MatMul", nil, weights, heads(t.attention.value)), 0, 2, 1, 3)
	return t.linear(b, block+t.attention.output, b.reshape(mixed, -1, width))
}

func (t transformer) linear(b *builder, layer string, x onnx.Value) onnx.Value {
	if t.needsFloat != nil && t.needsFloat(layer) {
		return b.floatLinear(layer, x)
	}
	return b.linear(layer, x)
}

func (t transformer) norm(b *builder, layer string, x onnx.Value) onnx.Value {
	return b.Op("LayerNormalization", onnx.Attrs{"epsilon": t.epsilon}, x, b.tensor(layer+".weight"), b.tensor(layer+".bias"))
}
