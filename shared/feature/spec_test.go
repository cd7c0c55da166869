package feature

import (
	"encoding/json"
	"image"
	"testing"

	"github.com/stretchr/testify/require"
)

var alexNet = Custom{SHA256: "0123456789abcdef", GridTensor: "pool5", DenseTensor: "fc6", Normalisation: ImageNet, Grid: 6, Channels: 256, Dense: 4096}

// cheap has a network, a side and a rate for each stream.
var cheap = Spec{
	Backbone: "mobilenetv3", Layer: Mean, AppearanceRate: 2, Streams: Both, Flow: Flow{Method: Farneback},
	MotionNetwork: Network{Backbone: "vgg16", Layer: Pool5, Side: 128},
}

func TestVectorsHaveThePapersLengths(t *testing.T) {
	for layer, want := range map[Layer]int{MMSP: 6144, Mean: 512, Pool5: 25088, FC6: 4096, FC7: 4096, MMSPFC7: 10240} {
		spec := Spec{Backbone: "vgg16", Layer: layer, Streams: Both, Flow: Flow{Method: Farneback}}
		require.NoError(t, spec.Validate())
		require.Equal(t, want, spec.Network(Motion).Len())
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
		"only the layer":         {Backbone: "efficientnet-b0+dinov2-small", Layer: MMSP, Streams: Appearance},
		"a multiple of 32":       {Backbone: "vgg16", Layer: MMSP, Streams: Appearance, Side: 100},
		"from 64 to 416":         {Backbone: "vgg16", Layer: MMSP, Streams: Appearance, Side: 3200},
		"only at 224 pixels":     {Backbone: "vgg16", Layer: FC6, Streams: Appearance, Side: 128},
		"only pictures of 224":   {Backbone: ONNX, Layer: MMSP, Streams: Appearance, Custom: alexNet, Side: 128},
		"a rate of -1":           {Backbone: "vgg16", Layer: MMSP, Streams: Appearance, AppearanceRate: -1},
		"needs both streams":     {Backbone: "vgg16", Layer: MMSP, Streams: Appearance, MotionNetwork: cheap.MotionNetwork},
		`backbone "lenet"`:       {Backbone: "vgg16", Layer: MMSP, Streams: Both, MotionNetwork: Network{Backbone: "lenet"}},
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

// Stored vectors are found by this text, which is what 0.1.0 wrote.
func TestSpecsOfTheFirstReleaseKeepTheirJSON(t *testing.T) {
	for _, text := range []string{
		`{"backbone":"vgg16","layer":"mmsp","streams":"both","flow":{"method":"farneback"}}`,
		`{"backbone":"vgg16","layer":"mmsp+fc7","streams":"motion","flow":{"method":"dis","steady":true}}`,
		`{"backbone":"efficientnet-b0+dinov2-small","layer":"mean+mmsp","streams":"appearance"}`,
		`{"backbone":"onnx","layer":"fc6","streams":"appearance","custom":{"sha256":"ab","gridTensor":"g","denseTensor":"d",` +
			`"mean":[0.5,0.25,0],"deviation":[1,1,1],"bgr":true,"grid":6,"channels":4,"dense":16}}`,
	} {
		var spec Spec
		require.NoError(t, json.Unmarshal([]byte(text), &spec))
		require.NoError(t, spec.Validate())
		require.Equal(t, spec, spec.Only(spec.Streams))
		written, err := json.Marshal(spec)
		require.NoError(t, err)
		require.Equal(t, text, string(written))
	}
}

func TestEachStreamHasItsOwnNetwork(t *testing.T) {
	require.NoError(t, cheap.Validate())
	require.Equal(t, "mobilenetv3 mean, both, farneback flow, motion from vgg16 pool5 at 128 pixels, appearance 2 times a second", cheap.String())
	vector := make([]float32, cheap.Len())
	vector[960] = 1
	require.Len(t, cheap.Slice(vector, Appearance), 960)
	require.Len(t, cheap.Slice(vector, Motion), 4*4*512)
	require.InDelta(t, 1, cheap.Slice(vector, Motion)[0], 0)

	motion := Spec{Backbone: "vgg16", Layer: Pool5, Side: 128, Streams: Motion, Flow: cheap.Flow}
	require.Equal(t, motion, cheap.Only(Motion))
	require.Equal(t, Spec{Backbone: "mobilenetv3", Layer: Mean, Streams: Appearance}, cheap.Appearance())
	require.True(t, motion.RunsOnNetworksOf(cheap))
	require.False(t, cheap.RunsOnNetworksOf(motion))
	require.Equal(t, 224, motion.FrameSide())
	motion.Side = 256
	require.False(t, motion.RunsOnNetworksOf(cheap))
	require.Equal(t, 256, motion.FrameSide())
}

func TestACompositionBringsItsLayerAndTakesItAway(t *testing.T) {
	pair := cheap.Appearance().WithBackbone("efficientnet-b0+dinov2-small")
	require.Equal(t, Layer("mean+mmsp"), pair.Layer)
	require.Equal(t, 1280+12*384, pair.Len())
	require.Equal(t, Spec{Backbone: "vgg16", Layer: Mean, Streams: Appearance}, pair.WithBackbone("vgg16"))
	require.Equal(t, 2*512, cheap.WithBackbone("vgg16").Len())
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
