package backbone

import "egolens/server/internal/network/onnx"

func init() {
	builtIn["efficientnet-b0"] = definition{
		source: Source{Repository: "timm/efficientnet_b0.ra_in1k", Revision: "1b5383e5f79cc0f7fc067e372f8f26a5fa73f26a", Licence: "Apache-2.0", extents: []extent{
			{21_355_344, "d569899762ea9b1384ee07f4af64805cf8caa1c55f9253ebb1080dc40e87a2cd"},
		}},
		grid: efficientNetB0,
	}
}

func efficientNetB0(b *builder, x onnx.Value) onnx.Value {
	x = swish(b, b.normedConv("conv_stem", "bn1", 2, b.channelsFirst(x)))
	for i, stride := range []int{1, 2, 2, 2, 1, 2, 1} {
		x = b.stage(i, stage{stride, swish, swish, sigmoid}, x)
	}
	return b.channelsLast(swish(b, b.normedConv("conv_head", "bn2", 1, x)))
}
