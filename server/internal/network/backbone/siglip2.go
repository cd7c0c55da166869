package backbone

import (
	"egolens/server/internal/network/onnx"
	"egolens/shared/feature"
)

// Where the parts of SigLIP 2 (Tschannen et al., 2025) begin in its publisher's one file.
const (
	siglipHeaderEnd    = 49_024
	siglipTokenTable   = 245_640 // after the text tower's positions
	siglipTextBlocks   = 786_677_640
	siglipPictureTower = 1_129_264_008
	siglipEnd          = 1_500_800_904
)

func init() {
	pictures := Source{Repository: "google/siglip2-base-patch16-224", Revision: "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2", Licence: "Apache-2.0"}
	text := pictures

	pictures.gap = gap{siglipHeaderEnd, siglipPictureTower}
	pictures.extents = []extent{{siglipEnd - pictures.gap.size(), "6fe38e4e77df5f63da0f0ab0b38bacd10f13122921b8c28c7d2926ad9701c3d9"}}
	// Seven bits keep the cosine at 0.995, but that is enough to turn whole episodes to a neighbouring activity.
	builtIn[string(feature.PictureTower)] = definition{source: pictures, grid: siglipPictures.grid, head: siglipPooling, integers: Int8}

	text.gap = gap{siglipTokenTable, siglipTextBlocks}
	text.extents = []extent{{siglipPictureTower - text.gap.size(), "2864cfcf547abf92d8fd288f3296118c943517b31e8d3df547ea023c6291015e"}}
	text.others = []part{tokenTable, tokenizer}
	builtIn[string(feature.TextTower)] = definition{source: text, integers: Int8}
}

// The text tower's other files. The table is downloaded whole, although a phrase
// reads only a few of its rows: to ask for those would tell the host what was typed.
var (
	tokenTable = part{".tokens", weightsFile, gap{0, siglipTokenTable},
		extent{siglipTextBlocks - siglipTokenTable, "32e14ee3c00d934d6f9007394dc20c35deef1de8ad9f1f5054a36ea5ec10ffea"}}
	tokenizer = part{".sentencepiece", "tokenizer.model", gap{},
		extent{4_241_003, "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2"}}
)

var (
	siglipPictures = siglipTower("vision_model.", "post_layernorm")
	siglipText     = siglipTower("text_model.", "final_layer_norm")
)

func siglipTower(prefix, lastNorm string) transformer {
	return transformer{
		depth: 12, heads: 12, activation: tanhGELU, epsilon: 1e-6,

		patches:   prefix + "embeddings.patch_embedding",
		positions: prefix + "embeddings.position_embedding.weight",
		block:     prefix + "encoder.layers.%d.",
		attention: attentionNames{
			norm: "layer_norm1", query: "self_attn.q_proj", key: "self_attn.k_proj", value: "self_attn.v_proj", output: "self_attn.out_proj",
		},
		feedForward: feedForwardNames{norm: "layer_norm2", hidden: "mlp.fc1", output: "mlp.fc2"},
		lastNorm:    prefix + lastNorm,

		// The second feed-forward layer of block 9 meets values above 1,500, where most are below 1.
		outliers: true,
	}
}

// siglipPooling adds the picture tower's head, in which one learnt query attends to the patches.
func siglipPooling(b *builder, _ feature.Layer, grid onnx.Value) onnx.Value {
	const head = "vision_model.head."
	t, width := siglipPictures, b.backbone.Channels
	for i, role := range []string{"query", "key", "value"} { // which the file stacks in one tensor
		b.tensors[head+role+".weight"] = b.tensors[head+"attention.in_proj_weight"].Rows(i*width, width)
		b.tensors[head+role+".bias"] = b.tensors[head+"attention.in_proj_bias"].Rows(i*width, width)
	}
	query := b.floatLinear(head+"query", b.reshape(b.tensor(head+"probe"), 1, width))
	patches := t.linears(b, b.reshape(grid, -1, width), head+"key", head+"value")
	x := t.linear(b, head+"attention.out_proj", t.attend(b, query, patches[0], patches[1], 1, t.tokens(b)))
	return b.Op("Add", nil, x, t.feed(b, head, t.norm(b, head+"layernorm", x)))
}
