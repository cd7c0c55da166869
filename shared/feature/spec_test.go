package feature

import (
	"encoding/json"
	"image"
	"testing"

	"github.com/stretchr/testify/require"
)

var alexNet = Custom{SHA256: "0123456789abcdef", GridTensor: "pool5", DenseTensor: "fc6", Normalisation: ImageNet, Grid: 6, Channels: 256, Dense: 4096}

func TestVectorsHaveThePapersLengths(t *testing.T) {
	for layer, want := range map[Layer]int{MMSP: 6144, Mean: 512, Pool5: 25088, FC6: 4096, FC7: 4096, MMSPFC7: 10240} {
		spec := Spec{Backbone: "vgg16", Layer: layer, Streams: Both, Flow: Flow{Method: Farneback}}
		require.NoError(t, spec.Validate())
		require.Equal(t, want, spec.StreamLen())
		require.Equal(t, 2*want, spec.Len())
	}
	require.Equal(t, 9216, Spec{Backbone: ONNX, Layer: Pool5, Custom: alexNet}.Len())
}

func TestImpossibleSpecsAreExplained(t *testing.T) {
	custom := func(change func(*Custom)) Spec {
		spec := Spec{Backbone: ONNX, Layer: FC6, Streams: Appearance, Custom: alexNet}
		change(&spec.Custom)
		return spec
	}
	for want, spec := range map[string]Spec{
		"unknown backbone":       {Backbone: "resnet", Layer: MMSP, Streams: Appearance},
		"name a file with":       {Backbone: "../net.onnx", Layer: MMSP, Streams: Appearance},
		`no layer "fc7"`:         {Backbone: "mobilenetv3", Layer: FC7, Streams: Appearance},
		"only the layer":         {Backbone: Pair.Name, Layer: MMSP, Streams: Appearance},
		"unknown streams":        {Backbone: "vgg16", Layer: MMSP},
		"unknown flow method":    {Backbone: "vgg16", Layer: MMSP, Streams: Motion},
		"need the motion stream": {Backbone: "vgg16", Layer: MMSP, Streams: Appearance, Flow: Flow{Method: DIS}},
		"cannot come from":       {Backbone: "vgg16", Layer: MMSP, Streams: Appearance, Custom: alexNet},
		"name it with --onnx":    {Backbone: ONNX, Layer: MMSP, Streams: Appearance},
		"--onnx-dense":           custom(func(c *Custom) { c.Dense = 0 }),
		"from 1 to":              custom(func(c *Custom) { c.Grid = 1 << 32 }),
		"above zero":             custom(func(c *Custom) { c.Deviation[1] = 0 }),
	} {
		require.ErrorContains(t, spec.Validate(), want)
	}
}

func TestASpecEqualsItselfAfterJSON(t *testing.T) {
	spec := Spec{Backbone: ONNX, Layer: MMSP, Streams: Both, Flow: Flow{Method: DIS, Steady: true}, Custom: alexNet}
	text, err := json.Marshal(spec)
	require.NoError(t, err)
	var read Spec
	require.NoError(t, json.Unmarshal(text, &read))
	require.Equal(t, spec, read)
	require.Equal(t, "ONNX network 01234567 mmsp, both, dis flow without the camera's motion", read.String())
}

func TestRegionsAreThePapersAndFitAnyGrid(t *testing.T) {
	// The paper counts from 1 and includes both ends: the centre is 3 to 5.
	want := []image.Rectangle{image.Rect(0, 0, 7, 7), image.Rect(2, 2, 5, 5), image.Rect(0, 0, 4, 4), image.Rect(3, 0, 7, 4), image.Rect(0, 3, 4, 7), image.Rect(3, 3, 7, 7)}
	for i, region := range Regions(7) {
		require.Equal(t, want[i], region.Cells, region.Name)
	}
	for grid := 1; grid <= 64; grid++ {
		for _, region := range Regions(grid) {
			require.False(t, region.Cells.Empty())
			require.True(t, region.Cells.In(image.Rect(0, 0, grid, grid)))
		}
	}
}

func TestFormatsFollowIEEE754(t *testing.T) {
	vector := []float32{1, -2.5}
	for format, data := range map[Format][]byte{Float16: {0, 0x3c, 0, 0xc1}, Float32: {0, 0, 0x80, 0x3f, 0, 0, 0x20, 0xc0}} {
		require.Equal(t, data, format.Append(nil, vector))
		read, err := format.Parse(data)
		require.NoError(t, err)
		require.Equal(t, vector, read)
		_, err = format.Parse(data[1:])
		require.Error(t, err)
	}
}
