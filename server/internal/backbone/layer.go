package backbone

import (
	"egolens/server/internal/onnx"
	"egolens/shared/feature"
)

// layer reads a layer's float32 vectors from the last grid. dense gives the
// activations of FC6 or FC7 from the stacked grid.
func (b *builder) layer(layer feature.Layer, backbone feature.Backbone, grid onnx.Value, dense func(feature.Layer, onnx.Value) onnx.Value) onnx.Value {
	stack := func(grid onnx.Value) onnx.Value { return b.Op("Flatten", nil, b.channelsFirst(grid)) }
	switch layer {
	case feature.MMSP:
		return b.mmsp(b.cast(grid, onnx.Float32), backbone.Grid)
	case feature.Mean:
		return b.overCells("ReduceMean", b.cast(grid, onnx.Float32))
	case feature.Pool5:
		return b.cast(stack(grid), onnx.Float32)
	case feature.FC6:
		return b.cast(dense(layer, stack(grid)), onnx.Float32)
	case feature.FC7:
		return b.unitLength(b.cast(dense(layer, stack(grid)), onnx.Float32))
	default:
		return b.Op("Concat", onnx.Attrs{"axis": 1}, b.layer(feature.MMSP, backbone, grid, dense), b.layer(feature.FC7, backbone, grid, dense))
	}
}

func (b *builder) mmsp(grid onnx.Value, side int) onnx.Value {
	var means, maxima []onnx.Value
	for _, region := range feature.Regions(side) {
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

// meanMMSP gives the pair's networks an equal say. DINOv2's maxima share an
// offset, which would take up most of a unit length, so each part of its MMSP
// first loses its mean over the channels.
func (b *builder) meanMMSP(mean, mmsp onnx.Value) onnx.Value {
	parts := b.reshape(mmsp, 0, 2*feature.RegionCount, -1)
	parts = b.Op("Sub", nil, parts, b.Op("ReduceMean", onnx.Attrs{"axes": []int{2}}, parts))
	return b.Op("Concat", onnx.Attrs{"axis": 1}, b.unitLength(mean), b.unitLength(b.Op("Flatten", nil, parts)))
}

// unitLength leaves a vector of zeros as it is.
func (b *builder) unitLength(vectors onnx.Value) onnx.Value {
	length := b.Op("ReduceL2", onnx.Attrs{"axes": []int{1}}, vectors)
	return b.Op("Div", nil, vectors, b.Op("Add", nil, length, onnx.Scalar[float32](b.Graph, 1e-12)))
}
