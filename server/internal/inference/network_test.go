package inference

import (
	"encoding/json"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/backbone"
	"egolens/shared/feature"
	"egolens/shared/testkit"
)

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

func specOf(name string) feature.Spec {
	network, layer, _ := strings.Cut(name, " ")
	return feature.Spec{Backbone: network, Layer: feature.Layer(layer)}
}

// closing takes the results of opening a network, and closes it after the test.
func closing(tb testing.TB) func(*Network, error) *Network {
	return func(network *Network, err error) *Network {
		tb.Helper()
		require.NoError(tb, err)
		tb.Cleanup(func() { require.NoError(tb, network.Close()) })
		return network
	}
}

func run(tb testing.TB, network *Network, pictures ...feature.Picture) [][]float32 {
	tb.Helper()
	vectors, err := network.Run(pictures)
	require.NoError(tb, err)
	require.Len(tb, vectors, len(pictures))
	return vectors
}

// pictures returns n pictures that differ, of which the last is the test picture.
func pictures(n int) []feature.Picture {
	list := make([]feature.Picture, n)
	for i := range list {
		picture, shift := testPicture(), (n-1-i)*1001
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
			spec := specOf(name)
			if spec.Layer.IsDense() {
				testkit.Long(t) // 553 MB of weights
			}
			network := closing(t)(Open(t.Context(), spec, Options{Device: "cpu"}))
			vector := run(t, network, testPicture())[0]
			require.Len(t, vector, spec.StreamLen())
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
				spec := specOf(name)
				if spec.Layer.IsDense() {
					testkit.Long(t)
				}
				network := closing(t)(plan{spec: spec}.openGPU(t.Context(), pretendGPU(), precision))
				requireExpected(t, name, run(t, network, pictures(2)...)[1], leastCosine)
			})
		}
	}
}

func TestAVectorDoesNotDependOnItsBatch(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // one picture then takes both cores, and more take one each
	network := closing(t)(Open(t.Context(), specOf("vgg16 mmsp"), Options{Device: "cpu"}))
	list := pictures(3)
	together := run(t, network, list...)
	for i, picture := range list {
		require.InDeltaSlice(t, together[i], run(t, network, picture)[0], 1e-5)
	}
	require.NotEqual(t, together[0], together[1])
	require.Empty(t, run(t, network))
}

func TestBadRequestsAreRefused(t *testing.T) {
	_, err := Open(t.Context(), specOf("resnet mmsp"), Options{})
	require.ErrorContains(t, err, `unknown backbone "resnet"`)
	_, err = Open(t.Context(), specOf("mobilenetv3 fc6"), Options{})
	require.ErrorContains(t, err, `no layer "fc6"`)
	_, err = Open(t.Context(), specOf("mobilenetv3 mean"), Options{Device: "tpu"})
	require.ErrorContains(t, err, `unknown device "tpu"`)

	network, err := Open(t.Context(), specOf("mobilenetv3 mean"), Options{Device: "cpu"})
	require.NoError(t, err)
	_, err = network.Run([]feature.Picture{make(feature.Picture, 5)})
	require.ErrorContains(t, err, "5 bytes")
	require.NoError(t, network.Close())
	_, err = network.Run(pictures(1))
	require.ErrorContains(t, err, "closed")
	require.NoError(t, network.Close())
}

func TestTelemetryIsOffBeforeTheLibraryLoads(t *testing.T) {
	library, err := Runtime()
	require.NoError(t, err)
	require.NotEmpty(t, library.Version)
	require.Equal(t, "1", os.Getenv("ORT_DISABLE_TELEMETRY"))
}
