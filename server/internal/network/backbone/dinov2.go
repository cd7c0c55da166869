package backbone

import "strings"

func init() {
	builtIn["dinov2-small"] = definition{
		source: Source{Repository: "facebook/dinov2-small", Revision: "ed25f3a31f01632728cabb09d1542f84ab7b0056", Licence: "Apache-2.0", extents: []extent{
			{88_249_960, "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"},
		}},
		grid:     dinoV2Small.grid,
		integers: Int7,
	}
}

var dinoV2Small = transformer{
	depth: 12, heads: 6, activation: gelu, epsilon: 1e-6,

	patches:    "embeddings.patch_embeddings.projection",
	positions:  "embeddings.position_embeddings",
	classToken: "embeddings.cls_token",
	block:      "encoder.layer.%d.",
	attention: attentionNames{
		norm: "norm1", query: "attention.attention.query", key: "attention.attention.key", value: "attention.attention.value",
		output: "attention.output.dense", scale: "layer_scale1.lambda1",
	},
	feedForward: feedForwardNames{norm: "norm2", hidden: "mlp.fc1", output: "mlp.fc2", scale: "layer_scale2.lambda1"},
	lastNorm:    "layernorm",

	// In integers, the first block would cause three quarters of all error.
	needsFloat: func(layer string) bool { return strings.HasPrefix(layer, "encoder.layer.0.") },
}
