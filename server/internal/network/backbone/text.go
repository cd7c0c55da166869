package backbone

import (
	"context"

	"egolens/server/internal/network/onnx"
	"egolens/server/internal/network/safetensors"
	"egolens/shared/feature"
)

// Text stands for SigLIP 2's text tower wherever a network is named. It takes
// no pictures, so no spec can name it.
var Text = feature.Network{Backbone: string(feature.TextTower), Layer: feature.Embedding}

// TextInput is the input of the text tower's graph, in place of Input. It holds
// the rows that a Vocabulary gives for each phrase.
const TextInput = "phrases" // float32: phrase, token, value

func (w Weights) textGraph(ctx context.Context, precision Precision) ([]byte, error) {
	b := &builder{Graph: new(onnx.Graph), precision: precision, backbone: feature.Words.Network(feature.Appearance).Shape()}
	err := w.use(ctx, Text.Backbone, Text.Layer, func(tensors map[string]safetensors.Tensor, release func()) {
		b.tensors, b.release = tensors, release
		t, width := siglipText, b.backbone.Channels
		x := b.cast(b.Input(TextInput, onnx.Float32, -1, PhraseTokens, width), b.float())
		x = t.encode(b, b.Op("Add", nil, x, b.tensor(t.positions)), PhraseTokens)
		last := b.Op("Slice", nil, x, b.Ints(PhraseTokens-1), b.Ints(PhraseTokens), b.Ints(1))
		b.Output(Output, b.unitLength(b.cast(t.linear(b, "text_model.head", b.reshape(last, -1, width)), onnx.Float32)))
	})
	if err != nil {
		return nil, err
	}
	return b.Bytes(), nil
}
