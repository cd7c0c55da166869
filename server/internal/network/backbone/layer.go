package backbone

import (
	"egolens/server/internal/network/onnx"
	"egolens/shared/feature"
)

// layer reads a layer's float32 vectors from the last grid.
func (b *builder) layer(layer feature.Layer, grid onnx.Value, head head) onnx.Value {
	switch layer {
	case feature.MMSP:
		return b.mmsp(b.cast(grid, onnx.Float32))
	case feature.Mean:
		return b.overCells("ReduceMean", b.cast(grid, onnx.Float32))
	case feature.Pool5:
		return b.cast(b.flatten(grid), onnx.Float32)
	case feature.FC7, feature.Embedding:
		return b.unitLength(b.cast(head(b, layer, grid), onnx.Float32))
	case feature.MMSPFC7:
		return b.Op("Concat", onnx.Attrs{"axis": 1}, b.layer(feature.MMSP, grid, head), b.layer(feature.FC7, grid, head))
	default:
		return b.cast(head(b, layer, grid), onnx.Float32)
	}
}

// flatten orders a grid's values by channel, then row, then column, as PyTorch does.
func (b *builder) flatten(grid onnx.Value) onnx.Value {
	return b.Op("Flatten", nil, b.channelsFirst(grid))
}

func (b *builder) mmsp(grid onnx.Value) onnx.Value {
	var means, maxima []onnx.Value
	for _, region := range feature.Regions(b.backbone.Grid) {
		from, to := region.Cells.Min, region.Cells.Max
		cells := b.Op("Slice", nil, grid, b.Ints(from.Y, from.X), b.Ints(to.Y, to.X), b.Ints(1, 2))
		means = append(means, b.overCells("ReduceMean", cells))
		maxima = append(maxima, b.overCells("ReduceMax", cells))
	}
	return b.Op("Concat", onnx.Attrs{"axis": 1}, append(means, maxima...)...)
}

func (b *builder) overCells(reduction string, grid onnx.Value) onnx.Value {
	return b.Op(reduction, onnx.Attrs{"axes": []int{1, 2}, "keepdims": 0}, grid)
}

// join makes a composition's vector from those of its members.
func (b *builder) join(members []feature.Member, vectors []onnx.Value) onnx.Value {
	scaled := make([]onnx.Value, len(members))
	for i, member := range members {
		x := vectors[i]
		if member.Centred {
			blocks := b.reshape(x, 0, -1, member.Channels)
			x = b.Op("Flatten", nil, b.Op("Sub", nil, blocks, b.Op("ReduceMean", onnx.Attrs{"axes": []int{2}}, blocks)))
		}
		scaled[i] = b.unitLength(x)
	}
	return b.Op("Concat", onnx.Attrs{"axis": 1}, scaled...)
}

// unitLength scales each vector to a length of 1. A vector of zeros stays as it is.
func (b *builder) unitLength(vectors onnx.Value) onnx.Value {
	length := b.Op("ReduceL2", onnx.Attrs{"axes": []int{1}}, vectors)
	return b.Op("Div", nil, vectors, b.Op("Add", nil, length, onnx.Scalar[float32](b.Graph, 1e-12)))
}
