package inference

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	ort "github.com/yalue/onnxruntime_go"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

// gpu is a way to reach a graphics processor.
type gpu struct {
	name, title string
	provider    configure
	batch       int
	// precisions are tried in order.
	precisions []backbone.Precision
	// nodes are patterns of device files. On Linux, one of them matches if the
	// provider has hardware to use. /dev/dxg is that of Windows' Linux subsystem.
	nodes  []string
	remedy string
}

var gpus = []gpu{
	{
		name: "cuda", title: "CUDA", provider: useCUDA, batch: 64,
		precisions: []backbone.Precision{backbone.Float16},
		nodes:      []string{"/dev/nvidiactl", "/dev/dxg"},
		remedy:     "it needs NVIDIA's driver, CUDA 13, cuDNN 9 and the CUDA build of ONNX Runtime, which make cuda fetches",
	},
	{
		name: "webgpu", title: "WebGPU", provider: useWebGPU, batch: 16,
		// Older cards have no float16 in their shaders.
		precisions: []backbone.Precision{backbone.Float16, backbone.Float32},
		nodes:      []string{"/dev/dri/renderD*", "/dev/nvidiactl", "/dev/dxg"},
		remedy:     "it needs a GPU with a Vulkan or Metal driver",
	},
}

func useCUDA(options *ort.SessionOptions) error {
	cuda, err := ort.NewCUDAProviderOptions()
	if err != nil {
		return err
	}
	defer cuda.Destroy() //nolint:errcheck // it only frees memory
	err = cuda.Update(map[string]string{
		"prefer_nhwc":            "1",         // the layout that tensor cores work in
		"cudnn_conv_algo_search": "HEURISTIC", // the default stalls to try every algorithm on each new batch size
	})
	if err != nil {
		return err
	}
	return options.AppendExecutionProviderCUDA(cuda)
}

func useWebGPU(options *ort.SessionOptions) error {
	return options.AppendExecutionProvider("WebGPU", map[string]string{"powerPreference": "high-performance"})
}

// likely reports, at almost no cost, whether there is hardware worth trying.
func (g gpu) likely() bool {
	if runtime.GOOS == "darwin" {
		return g.name == "webgpu"
	}
	return slices.ContainsFunc(g.nodes, func(pattern string) bool {
		found, _ := filepath.Glob(pattern) // fails only for a bad pattern
		return len(found) > 0
	})
}

// starts loads the provider and its driver, which is where most failures show.
func (g gpu) starts() error {
	defer keepSignals()()
	options, err := ort.NewSessionOptions()
	if err != nil {
		return err
	}
	if err := errors.Join(g.provider(options), options.Destroy()); err != nil {
		return g.failure(err)
	}
	return nil
}

// sourceLine matches the place in its own code with which the runtime starts an error.
var sourceLine = regexp.MustCompile(`\S+\.cc:\d+ .*(FAIL : |was false\. )`)

func (g gpu) failure(err error) error {
	cause := strings.TrimSpace(sourceLine.ReplaceAllString(err.Error(), ""))
	return fmt.Errorf("the device %s does not work: %s; %s. --device cpu works everywhere", g.name, cause, g.remedy)
}

func (p plan) openGPU(ctx context.Context, g gpu, precision backbone.Precision) (*Runner, error) {
	load, precision, err := p.compile(ctx, precision)
	if err != nil {
		return nil, err
	}
	defer keepSignals()()
	inputLen, vectorLen := p.lengths()
	e := &gpuEngine{inputLen: inputLen, pixels: make([]byte, g.batch*inputLen), vectors: make([]float32, g.batch*vectorLen)}
	if e.program, err = load(1, g.provider); err != nil {
		return nil, err
	}
	return p.runner(g.title, precision, e), nil
}

// gpuEngine pads each batch to a power of two, because a GPU's provider plans
// afresh for every batch size that it meets.
type gpuEngine struct {
	program
	inputLen int
	// Room for a full batch.
	pixels  []byte
	vectors []float32
}

func (e *gpuEngine) run(vectors []float32, pictures []feature.Picture) error {
	defer keepSignals()()
	width := len(vectors) / len(pictures)
	for batch := range slices.Chunk(pictures, e.batch()) {
		for i, picture := range batch {
			copy(e.pixels[i*e.inputLen:], picture)
		}
		padded := 1 << bits.Len(uint(len(batch)-1))
		if err := e.program.run(e.vectors[:padded*width], e.pixels[:padded*e.inputLen]); err != nil {
			return err
		}
		vectors = vectors[copy(vectors, e.vectors[:len(batch)*width]):]
	}
	return nil
}

func (e *gpuEngine) batch() int { return len(e.pixels) / e.inputLen }
