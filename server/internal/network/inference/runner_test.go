package inference

import (
	"encoding/json"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
	"egolens/shared/testkit"
)

// side is that of the pictures in testdata/expected.py.
const side = 224

// requireExpected compares the test picture's vector with the values that
// testdata/expected.py took from timm, transformers or PyTorch.
func requireExpected(t *testing.T, name string, vector []float32, leastCosine float64) {
	t.Helper()
	text, err := os.ReadFile("testdata/expected.json")
	require.NoError(t, err)
	var expected map[string][]float32
	require.NoError(t, json.Unmarshal(text, &expected))

	var kept []float32
	for i := 0; i < len(vector); i += len(vector)/256 | 1 {
		kept = append(kept, vector[i])
	}
	want := expected[name]
	require.Len(t, kept, len(want))
	require.GreaterOrEqual(t, feature.Cosine(want, kept), leastCosine)
	var wantSquare, square float64
	for i := range want {
		wantSquare, square = wantSquare+float64(want[i]*want[i]), square+float64(kept[i]*kept[i])
	}
	require.InEpsilon(t, wantSquare, square, 0.1, "the vector's length")
}

func networkOf(name string) feature.Network {
	network, layer, _ := strings.Cut(name, " ")
	return feature.Network{Backbone: network, Layer: feature.Layer(layer)}
}

// closing takes the results of opening a network, and closes it after the test.
func closing(tb testing.TB) func(*Runner, error) *Runner {
	return func(runner *Runner, err error) *Runner {
		tb.Helper()
		require.NoError(tb, err)
		tb.Cleanup(func() { require.NoError(tb, runner.Close()) })
		return runner
	}
}

func run(tb testing.TB, runner *Runner, pictures ...feature.Picture) [][]float32 {
	tb.Helper()
	vectors, err := runner.Run(pictures)
	require.NoError(tb, err)
	require.Len(tb, vectors, len(pictures))
	return vectors
}

// pictures returns n pictures that differ, of which the last is the test picture.
func pictures(n int) []feature.Picture {
	list := make([]feature.Picture, n)
	for i := range list {
		picture, shift := testPicture(side), (n-1-i)*1001
		list[i] = slices.Concat(picture[shift:], picture[:shift])
	}
	return list
}

func TestEveryLayerAgreesWithItsPublisher(t *testing.T) {
	for _, name := range []string{
		"vgg16 mmsp", "vgg16 mean", "vgg16 pool5", "vgg16 fc6", "vgg16 fc7", "vgg16 mmsp+fc7",
		"mobilenetv3 mmsp", "efficientnet-b0 mmsp", "dinov2-small mmsp", "efficientnet-b0+dinov2-small mean+mmsp",
	} {
		t.Run(name, func(t *testing.T) {
			network := networkOf(name)
			if network.Layer.IsDense() {
				testkit.Long(t) // 553 MB of weights
			}
			runner := closing(t)(Open(t.Context(), network, Options{Device: "cpu"}))
			vector := run(t, runner, testPicture(side))[0]
			require.Len(t, vector, network.Len())
			requireExpected(t, name, vector, 0.99)
		})
	}
}

// The CPU runs the graphs meant for other processors too, if slowly, so this
// checks them on every machine, with the batches that a GPU gets.
func TestEveryPrecisionAgreesWithThePublisher(t *testing.T) {
	for _, name := range []string{"vgg16 mmsp", "vgg16 fc7", "mobilenetv3 mmsp", "efficientnet-b0 mmsp", "dinov2-small mmsp"} {
		for precision, leastCosine := range map[backbone.Precision]float64{backbone.Int7: 0.99, backbone.Float16: 0.9995, backbone.Float32: 0.99999} {
			t.Run(name+" "+string(precision), func(t *testing.T) {
				network := networkOf(name)
				if network.Layer.IsDense() {
					testkit.Long(t)
				}
				runner := closing(t)(plan{network: network}.openGPU(t.Context(), pretendGPU(), precision))
				requireExpected(t, name, run(t, runner, pictures(2)...)[1], leastCosine)
			})
		}
	}
}

// VGG16's top left cell sees only the first 122 rows and columns. So it is the
// same for a corner of 128 pixels as for the whole picture, which timm has confirmed.
func TestASmallerSideComputesTheSameCells(t *testing.T) {
	const small, channels = 128, 512
	firstCell := func(picture feature.Picture, cells int) (cell []float32) {
		network := feature.Network{Backbone: "vgg16", Layer: feature.Pool5, Side: picture.Side()}
		vector := run(t, closing(t)(Open(t.Context(), network, Options{Device: "cpu"})), picture)[0]
		require.Len(t, vector, cells*channels)
		for channel := range channels {
			cell = append(cell, vector[channel*cells])
		}
		return cell
	}
	want := firstCell(testPicture(side), 7*7)
	require.Positive(t, slices.Max(want))
	require.InDeltaSlice(t, want, firstCell(testPicture(small), 4*4), 1e-5)
}

func TestAVectorDoesNotDependOnItsBatch(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // one picture then takes both cores, and more take one each
	runner := closing(t)(Open(t.Context(), networkOf("vgg16 mmsp"), Options{Device: "cpu"}))
	list := pictures(3)
	together := run(t, runner, list...)
	for i, picture := range list {
		require.InDeltaSlice(t, together[i], run(t, runner, picture)[0], 1e-5)
	}
	require.NotEqual(t, together[0], together[1])
	require.Empty(t, run(t, runner))
}

func TestBadRequestsAreRefused(t *testing.T) {
	_, err := Open(t.Context(), networkOf("resnet mmsp"), Options{})
	require.ErrorContains(t, err, `unknown backbone "resnet"`)
	_, err = Open(t.Context(), networkOf("mobilenetv3 fc6"), Options{})
	require.ErrorContains(t, err, `no layer "fc6"`)
	_, err = Open(t.Context(), networkOf("mobilenetv3 mean"), Options{Device: "tpu"})
	require.ErrorContains(t, err, `unknown device "tpu"`)

	runner, err := Open(t.Context(), networkOf("mobilenetv3 mean"), Options{Device: "cpu"})
	require.NoError(t, err)
	_, err = runner.Run([]feature.Picture{make(feature.Picture, 5)})
	require.ErrorContains(t, err, "5 bytes")
	require.NoError(t, runner.Close())
	_, err = runner.Run(pictures(1))
	require.ErrorContains(t, err, "closed")
	require.NoError(t, runner.Close())
}

func TestTelemetryIsOffBeforeTheLibraryLoads(t *testing.T) {
	library, err := Runtime()
	require.NoError(t, err)
	require.NotEmpty(t, library.Version)
	require.Equal(t, "1", os.Getenv("ORT_DISABLE_TELEMETRY"))
}
