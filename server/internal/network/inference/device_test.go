package inference

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	ort "github.com/yalue/onnxruntime_go"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
	"egolens/shared/testkit"
)

// pretendGPU is the CPU, used as a GPU would be.
func pretendGPU() gpu {
	return gpu{
		name: "pretend", title: "Pretend", batch: 4, precisions: []backbone.Precision{backbone.Float16},
		provider: func(*ort.SessionOptions) error { return nil }, nodes: []string{"/dev/null"},
	}
}

func withGPUs(t *testing.T, list ...gpu) {
	_, err := Runtime()
	require.NoError(t, err)
	before := gpus
	gpus = list
	t.Cleanup(func() { gpus = before })
}

// softwareGPU makes WebGPU use the Vulkan driver that comes with Chromium.
func softwareGPU(t *testing.T) gpu {
	t.Helper()
	library, err := Runtime()
	require.NoError(t, err)
	if _, err := os.Stat(filepath.Join(filepath.Dir(library.Path), "libonnxruntime_providers_cuda.so")); err == nil {
		t.Skip("the CUDA build of ONNX Runtime has no WebGPU")
	}
	for _, pattern := range []string{"/usr/lib*/chromium*", "/opt/google/chrome"} {
		drivers, err := filepath.Glob(pattern + "/vk_swiftshader_icd.json")
		require.NoError(t, err)
		if len(drivers) > 0 {
			t.Setenv("VK_DRIVER_FILES", drivers[0])
			return gpus[slices.IndexFunc(gpus, func(g gpu) bool { return g.name == "webgpu" })]
		}
	}
	t.Skip("needs Chromium's software Vulkan driver")
	return gpu{}
}

func TestWebGPUAgreesWithTheCPU(t *testing.T) {
	softwareGPU(t)
	network, opts := describe(t, "googlenet mmsp", googLeNet)
	opts.Device = "cpu"
	want := run(t, closing(t)(Open(t.Context(), network, opts)), pictures(3)...)

	opts.Device = "webgpu"
	runner := closing(t)(Open(t.Context(), network, opts))
	require.Contains(t, runner.Device(), "WebGPU")
	for i, vector := range run(t, runner, pictures(3)...) {
		require.InDeltaSlice(t, want[i], vector, 1e-3)
	}
}

func strictWebGPU(t *testing.T) gpu {
	t.Helper()
	webGPU := softwareGPU(t)
	webGPU.provider = func(options *ort.SessionOptions) error {
		// Otherwise a node without a GPU kernel goes to the CPU unnoticed.
		if err := options.AddSessionConfigEntry("session.disable_cpu_ep_fallback", "1"); err != nil {
			return err
		}
		return useWebGPU(options)
	}
	return webGPU
}

func TestBuiltInNetworksRunWhollyOnWebGPU(t *testing.T) {
	webGPU := strictWebGPU(t)
	for i, name := range []string{"mobilenetv3 mmsp", "efficientnet-b0 mmsp", "dinov2-small mmsp", "vgg16 mmsp"} {
		t.Run(name, func(t *testing.T) {
			if i > 0 {
				testkit.Long(t) // up to a minute a picture
			}
			// The software driver has no float16.
			runner := closing(t)(plan{network: networkOf(name)}.openGPU(t.Context(), webGPU, backbone.Float32))
			requireExpected(t, name, run(t, runner, testPicture(side))[0], 0.9999)
		})
	}
}

func TestAGPUTakesBatchesOfAnySize(t *testing.T) {
	withGPUs(t, pretendGPU())
	network, list := networkOf("mobilenetv3 mean"), pictures(7) // one full batch, and one to pad
	want := run(t, closing(t)(Open(t.Context(), network, Options{Device: "cpu"})), list...)
	runner := closing(t)(Open(t.Context(), network, Options{Device: "pretend"}))
	require.Equal(t, "Pretend (float16)", runner.Device())
	for i, vector := range run(t, runner, list...) {
		require.Greater(t, feature.Cosine(want[i], vector), 0.9995)
	}
}

func TestAutoPassesOverAGPUThatNamedIsAnError(t *testing.T) {
	broken := pretendGPU()
	broken.remedy = "plug it in"
	broken.provider = func(options *ort.SessionOptions) error { return options.AppendExecutionProvider("none", nil) }
	withGPUs(t, broken)
	require.Equal(t, []string{"cpu", "pretend"}, Devices())

	network := networkOf("mobilenetv3 mean")
	require.Equal(t, "CPU (float32)", closing(t)(Open(t.Context(), network, Options{})).Device())
	_, err := Open(t.Context(), network, Options{Device: "pretend"})
	require.ErrorContains(t, err, "the device pretend does not work")
	require.ErrorContains(t, err, "plug it in")
}

func TestAutoKeepsAWorkingNetworkAndSkipsAGPUKnownToBeSlower(t *testing.T) {
	require.NoError(t, backbone.Weights{}.Fetch(t.Context(), "mobilenetv3", feature.MMSP))
	weights, err := backbone.Weights{}.Path("mobilenetv3")
	require.NoError(t, err)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	withGPUs(t, pretendGPU())
	p := plan{networkOf("mobilenetv3 mmsp"), Options{Device: "auto", Weights: backbone.Weights{Dir: filepath.Dir(weights)}}}
	requireExpected(t, "mobilenetv3 mmsp", run(t, closing(t)(p.choose(t.Context(), testPicture(side))), testPicture(side))[0], 0.999)

	requireCandidates := func(n int) {
		t.Helper()
		candidates, err := p.candidates()
		require.NoError(t, err)
		require.Len(t, candidates, n)
	}
	p.markSlower(gpus[0])
	requireCandidates(0)
	mark, err := p.markPath(gpus[0])
	require.NoError(t, err)
	require.NoError(t, os.Chtimes(mark, time.Time{}, time.Now().Add(-markLife-time.Hour)))
	requireCandidates(1)
	p.markSlower(gpus[0])
	requireCandidates(0)
	p.Device = "pretend"
	requireCandidates(1)
}

func TestAutoTriesNoGPUWithoutItsHardware(t *testing.T) {
	absent := pretendGPU()
	absent.nodes = []string{filepath.Join(t.TempDir(), "card*")}
	absent.provider = func(*ort.SessionOptions) error { t.Error("it was tried"); return nil }
	withGPUs(t, absent)
	require.Contains(t, closing(t)(Open(t.Context(), networkOf("mobilenetv3 mean"), Options{})).Device(), "CPU")
}

func TestAGPUThatDisagreesIsRefused(t *testing.T) {
	network := networkOf("mobilenetv3 mean")
	_, err := plan{network: network}.tryGPU(t.Context(), pretendGPU(), testPicture(side), slices.Repeat([]float32{1, -1}, network.Len()/2))
	require.ErrorContains(t, err, "differ from the CPU's")
}
