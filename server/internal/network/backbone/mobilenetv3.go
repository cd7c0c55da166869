package backbone

import "egolens/server/internal/network/onnx"

func init() {
	builtIn["mobilenetv3"] = definition{
		source: Source{Repository: "timm/mobilenetv3_large_100.ra_in1k", Revision: "96f46a1c52932f27492dff66c72378eb99b443a7", Licence: "Apache-2.0", extents: []extent{
			{22_058_321, "f425af34cc1cead2b5d6211f789a1f30b94835dc32f9c0fcc5a916e4fd2dde85"},
		}},
		grid: mobileNetV3,
	}
}

func mobileNetV3(b *builder, x onnx.Value) onnx.Value {
	x = hardSwish(b, b.normedConv("conv_stem", "bn1", 2, b.channelsFirst(x)))
	for i, stride := range []int{1, 2, 2, 2, 1, 2} {
		s := stage{stride, relu, relu, hardSigmoid}
		if i >= 3 {
			s.main = hardSwish
		}
		x = b.stage(i, s, x)
	}
	return b.channelsLast(hardSwish(b, b.normedConv("blocks.6.0.conv", "blocks.6.0.bn1", 1, x)))
}
