package inference

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/onnx"
	"egolens/shared/feature"
)

// Narrow networks with random weights, from testdata/expected.py.
var (
	alexNet = feature.Custom{
		GridTensor: "/7/MaxPool_output_0", DenseTensor: "/10/Relu_output_0",
		Normalisation: feature.Normalisation{Mean: [3]float32{0.5, 0.4, 0.2}, Deviation: [3]float32{1. / 255, 1. / 255, 1. / 255}, BGR: true},
	}
	googLeNet = feature.Custom{GridTensor: "/8/Concat_output_0", Normalisation: feature.ImageNet}
)

func describe(t *testing.T, name string, c feature.Custom) (feature.Network, Options) {
	t.Helper()
	file, layer, _ := strings.Cut(name, " ")
	path := filepath.Join("testdata", file+".onnx")
	c, err := Describe(path, c)
	require.NoError(t, err)
	return feature.Network{Backbone: feature.ONNX, Layer: feature.Layer(layer), Custom: c}, Options{Device: "cpu", ONNX: path}
}

func TestONNXFilesAgreeWithPyTorch(t *testing.T) {
	for name, c := range map[string]feature.Custom{
		"alexnet pool5": alexNet, "alexnet fc6": alexNet, "googlenet mmsp": googLeNet, "googlenet mean": googLeNet,
	} {
		t.Run(name, func(t *testing.T) {
			network, opts := describe(t, name, c)
			requireExpected(t, name, run(t, closing(t)(Open(t.Context(), network, opts)), pictures(3)...)[2], 0.99999)
		})
	}
}

func TestAnONNXFileGivesItsOutputUnasked(t *testing.T) {
	network, opts := describe(t, "googlenet mean", feature.Custom{Normalisation: feature.ImageNet})
	requireExpected(t, "googlenet output", run(t, closing(t)(Open(t.Context(), network, opts)), testPicture(side))[0], 0.99999)
}

func writeGraph(t *testing.T, g *onnx.Graph) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "network.onnx")
	require.NoError(t, os.WriteFile(path, g.Bytes(), 0o600))
	return path
}

func TestGridsOfEveryLayoutAreRead(t *testing.T) {
	// Each network gives back the 2 x 2 pixels in the top left corner.
	for name, arrange := range map[string]func(g *onnx.Graph, corner onnx.Value) onnx.Value{
		"channels last": func(_ *onnx.Graph, corner onnx.Value) onnx.Value { return corner },
		"channels first": func(g *onnx.Graph, corner onnx.Value) onnx.Value {
			return g.Op("Transpose", onnx.Attrs{"perm": []int{0, 3, 1, 2}}, corner)
		},
		"tokens": func(g *onnx.Graph, corner onnx.Value) onnx.Value {
			return g.Op("Pad", nil, g.Op("Reshape", nil, corner, g.Ints(1, 4, 3)), g.Ints(0, 1, 0, 0, 0, 0))
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := new(onnx.Graph)
			g.Output("grid", arrange(g, g.Op("Slice", nil, g.Input("x", onnx.Float32, -1, -1, -1, 3), g.Ints(0, 0), g.Ints(2, 2), g.Ints(1, 2))))
			path := writeGraph(t, g)
			c, err := Describe(path, feature.Custom{Normalisation: feature.Normalisation{Deviation: [3]float32{1. / 255, 1. / 255, 1. / 255}}})
			require.NoError(t, err)

			picture := make(feature.Picture, feature.PictureLen(side))
			copy(picture, []byte{1, 5, 9, 2, 6, 10})
			copy(picture[3*side:], []byte{3, 7, 11, 4, 8, 12})
			vector := func(layer feature.Layer) []float32 {
				network := feature.Network{Backbone: feature.ONNX, Layer: layer, Custom: c}
				return run(t, closing(t)(Open(t.Context(), network, Options{Device: "cpu", ONNX: path})), picture)[0]
			}
			require.InDeltaSlice(t, []float32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, vector(feature.Pool5), 1e-4)
			means := []float32{2.5, 6.5, 10.5, 2.5, 6.5, 10.5, 1, 5, 9, 2, 6, 10, 3, 7, 11, 4, 8, 12}
			require.InDeltaSlice(t, means, vector(feature.MMSP)[:len(means)], 1e-4)
		})
	}
}

func TestASpecAloneOpensNoFile(t *testing.T) {
	network, _ := describe(t, "alexnet fc6", alexNet)
	_, err := Open(t.Context(), network, Options{})
	require.ErrorContains(t, err, "--onnx")
}

func TestAnotherFileThanTheSpecsIsRefused(t *testing.T) {
	network, opts := describe(t, "alexnet fc6", alexNet)
	network.Custom.SHA256 = strings.Repeat("0", 64)
	_, err := Open(t.Context(), network, opts)
	require.ErrorContains(t, err, "is not the network that these vectors come from")
}

func TestUnusableONNXFilesAreExplained(t *testing.T) {
	text := new(onnx.Graph)
	text.Output("y", text.Input("x", onnx.Float32, 1, 10))
	for _, test := range []struct{ path, grid, want string }{
		{"testdata/absent.onnx", "", "testdata/absent.onnx: no such file"},
		{"testdata", "", "is a directory"},
		{"testdata/expected.json", "", "not an ONNX file"},
		{"testdata/alexnet.onnx", "pool5", `no tensor "pool5"; its last ones are ["`},
		{writeGraph(t, text), "", "is not one float32 picture"},
	} {
		_, err := Describe(test.path, feature.Custom{GridTensor: test.grid, Normalisation: feature.ImageNet})
		require.ErrorContains(t, err, test.want)
	}
}

func TestTheChecksumCoversWeightsBesideTheFile(t *testing.T) {
	folder := t.TempDir()
	sum := func(weights string) string {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "data"), []byte(weights), 0o600))
		sum, err := checksum([]byte("graph"), folder, []string{"data"})
		require.NoError(t, err)
		return sum
	}
	require.NotEqual(t, sum("one"), sum("two"))
	_, err := checksum(nil, folder, []string{"../data"})
	require.ErrorContains(t, err, "outside its folder")
}
