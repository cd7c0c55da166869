package backbone

import (
	"fmt"
	"math"

	"egolens/server/internal/onnx"
	"egolens/shared/feature"
)

// The shape of DINOv2-small.
const (
	dinoBlocks = 12
	dinoHeads  = 6
	dinoWidth  = 384
	dinoPatch  = 14
	dinoGrid   = feature.Side / dinoPatch
	dinoTokens = 1 + dinoGrid*dinoGrid // the class token, then the patches
	// dinoTrainedGrid is the grid that the position embeddings were learnt on.
	dinoTrainedGrid = 37
)

// dinoV2 keeps the tokens of all pictures as the rows of one matrix.
func dinoV2(b *builder, pictures onnx.Value) onnx.Value {
	x := b.reshape(b.dinoEmbeddings(pictures), -1, dinoWidth)
	for i := range dinoBlocks {
		block := *b
		if i == 0 && b.integer() {
			block.precision = Float32 // in integers it would cause three quarters of all error
		}
		x = block.transformer(fmt.Sprintf("encoder.layer.%d.", i), x)
	}
	x = b.reshape(b.layerNorm("layernorm", x), -1, dinoTokens, dinoWidth)
	patches := b.Op("Slice", nil, x, b.Ints(1), b.Ints(dinoTokens), b.Ints(1))
	return b.reshape(patches, -1, dinoGrid, dinoGrid, dinoWidth)
}

func (b *builder) dinoEmbeddings(pictures onnx.Value) onnx.Value {
	const projection = "embeddings.patch_embeddings.projection"
	patch := []int{dinoPatch, dinoPatch}
	x := b.Op("Conv", onnx.Attrs{"kernel_shape": patch, "strides": patch},
		b.channelsFirst(pictures), b.tensor(projection+".weight"), b.tensor(projection+".bias"))
	x = b.reshape(b.channelsLast(x), -1, dinoTokens-1, dinoWidth)
	x = b.Op("Pad", nil, x, b.Ints(0, 1, 0, 0, 0, 0)) // room for the class token

	// All that follows is constant, and ONNX Runtime works it out once.
	positions := b.tensors["embeddings.position_embeddings"].Floats()
	class := b.tensors["embeddings.cls_token"].Floats()
	for i := range class {
		class[i] += positions[i]
	}
	grid := b.channelsFirst(onnx.Constant(b.Graph, positions[dinoWidth:], 1, dinoTrainedGrid, dinoTrainedGrid, dinoWidth))
	grid = b.Op("Resize", onnx.Attrs{"mode": "cubic"}, grid, "", "", b.Ints(1, dinoWidth, dinoGrid, dinoGrid))
	added := b.Op("Concat", onnx.Attrs{"axis": 0}, onnx.Constant(b.Graph, class, 1, dinoWidth), b.reshape(b.channelsLast(grid), -1, dinoWidth))
	return b.Op("Add", nil, x, b.cast(added, b.float()))
}

func (b *builder) transformer(block string, x onnx.Value) onnx.Value {
	add := func(scale string, y onnx.Value) onnx.Value {
		return b.Op("Add", nil, x, b.Op("Mul", nil, y, b.tensor(block+scale+".lambda1")))
	}
	x = add("layer_scale1", b.attention(block+"attention.", b.layerNorm(block+"norm1", x)))
	hidden := b.RuntimeOp("Gelu", nil, b.linear(block+"mlp.fc1", b.layerNorm(block+"norm2", x)))
	return add("layer_scale2", b.linear(block+"mlp.fc2", hidden))
}

// attention is spelt out, because ONNX Runtime's own MultiHeadAttention gives
// wrong values on at least one WebGPU driver.
func (b *builder) attention(name string, x onnx.Value) onnx.Value {
	const headWidth = dinoWidth / dinoHeads
	transpose := func(x onnx.Value, order ...int) onnx.Value { return b.Op("Transpose", onnx.Attrs{"perm": order}, x) }
	heads := func(role string) onnx.Value { // picture, head, token, value
		return transpose(b.reshape(b.linear(name+"attention."+role, x), -1, dinoTokens, dinoHeads, headWidth), 0, 2, 1, 3)
	}
	query := b.Op("Mul", nil, heads("query"), b.floats([]float32{float32(1 / math.Sqrt(headWidth))}))
	shares := b.Op("Softmax", nil, b.Op("MatMul", nil, query, transpose(heads("key"), 0, 1, 3, 2)))
	mixed := transpose(b.Op("MatMul", nil, shares, heads("value")), 0, 2, 1, 3)
	return b.linear(name+"output.dense", b.reshape(mixed, -1, dinoWidth))
}

func (b *builder) layerNorm(name string, x onnx.Value) onnx.Value {
	return b.Op("LayerNormalization", onnx.Attrs{"epsilon": float32(1e-6)}, x, b.tensor(name+".weight"), b.tensor(name+".bias"))
}
