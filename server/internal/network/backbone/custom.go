package backbone

import (
	"fmt"
	"math"

	"egolens/server/internal/network/onnx"
	"egolens/shared/feature"
)

// A user's network runs between two graphs of ours. It cannot be joined to
// them, since it may be written in any version of ONNX's operators.

// The tensors that pass between those graphs, all float32 for one picture.
const (
	Prepared = "egolens_prepared"
	Grid     = "egolens_grid"
	Dense    = "egolens_dense"
)

// maxInputSide bounds the memory of the pictures that a user's network asks for.
const maxInputSide = 2048

// Preparation returns the graph from Input to Prepared, and the shape of the
// latter, for a network with that input. Its colours may come first or last.
func Preparation(input onnx.Port, backbone feature.Backbone) (graph []byte, shape []int, err error) {
	s := input.Shape
	if input.Type != onnx.Float32 || len(s) != 4 || s[0] > 1 || (s[1] != 3 && s[3] != 3) {
		return nil, nil, fmt.Errorf("its input %s is not one float32 picture of three colours, but has the shape %v; export it again with such an input", input.Name, s)
	}
	rows, columns := s[2], s[3]
	if s[1] != 3 {
		rows, columns = s[1], s[2]
	}
	if rows < 0 || columns < 0 {
		rows, columns = backbone.Side, backbone.Side
	}
	if max(rows, columns) > maxInputSide {
		return nil, nil, fmt.Errorf("it takes pictures of %d x %d pixels; export it again for at most %d", columns, rows, maxInputSide)
	}

	b := &builder{Graph: new(onnx.Graph), precision: Float32, backbone: backbone}
	x, shape := b.channelsFirst(b.normalise(b.input(backbone.Side))), []int{1, 3, rows, columns}
	x = b.Op("Resize", onnx.Attrs{"mode": "linear"}, x, "", "", b.Ints(shape...))
	if s[1] != 3 {
		x, shape = b.channelsLast(x), []int{1, rows, columns, 3}
	}
	b.Output(Prepared, x)
	return b.Bytes(), shape, nil
}

// GridShape returns the side and the channels of the grid in a tensor. That is
// a square of cells with its channels first or last; or a transformer's tokens,
// whose last ones are a square of patches; or one vector, which is one cell.
func GridShape(shape []int) (side, channels int, err error) {
	switch {
	case len(shape) == 2:
		return 1, shape[1], nil
	case len(shape) == 3:
		return int(math.Sqrt(float64(shape[1]))), shape[2], nil
	case len(shape) == 4 && shape[2] == shape[3]:
		return shape[2], shape[1], nil
	case len(shape) == 4 && shape[1] == shape[2]:
		return shape[1], shape[3], nil
	}
	return 0, 0, fmt.Errorf("a tensor of the shape %v is no square grid; name another with --onnx-grid", shape)
}

// Reading returns the graph from Grid and Dense to a layer's Output. The grid
// has a shape that GridShape takes; the dense tensor is a single row.
func Reading(backbone feature.Backbone, layer feature.Layer, gridShape []int) []byte {
	b := &builder{Graph: new(onnx.Graph), precision: Float32, backbone: backbone}
	grid, side := b.Input(Grid, onnx.Float32, gridShape...), backbone.Grid
	switch {
	case len(gridShape) == 3:
		grid = b.Op("Slice", nil, grid, b.Ints(-side*side), b.Ints(gridShape[1]), b.Ints(1))
	case len(gridShape) == 4 && gridShape[2] == gridShape[3]:
		grid = b.channelsLast(grid)
	}
	dense := func(b *builder, layer feature.Layer, _ onnx.Value) onnx.Value {
		return b.Input(Dense, onnx.Float32, 1, backbone.Len(layer))
	}
	b.Output(Output, b.layer(layer, b.reshape(grid, 1, side, side, backbone.Channels), dense))
	return b.Bytes()
}
