package inference

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/onnx"
	"egolens/shared/feature"
)

// maxONNXSize is the format's own limit. Larger networks keep their weights in other files.
const maxONNXSize = 2 << 30

var errOtherNetwork = errors.New("it is not the network that these vectors come from; give --onnx the file that the model was trained with")

// Describe completes the description of the network in an ONNX file, of which
// the caller gives the normalisation and the tensors' names. With no name for
// the grid it takes the network's first output.
func Describe(path string, c feature.Custom) (feature.Custom, error) {
	f, err := readCustom(path, c)
	if err != nil {
		return feature.Custom{}, fmt.Errorf("%s: %w", path, err)
	}
	return f.Custom, nil
}

// customFile is a user's ONNX file that has been run once.
type customFile struct {
	feature.Custom
	folder string
	input  onnx.Value
	// preparation is the graph before the user's. body is the user's, with the
	// chosen tensors as its outputs.
	preparation, body []byte
	outputs           []string
	inputShape        []int
	outputShapes      [][]int
}

func readCustom(path string, c feature.Custom) (*customFile, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, errors.Unwrap(err)
	} else if info.Size() > maxONNXSize {
		return nil, errors.New("it is not an ONNX file, which has at most 2 GB")
	}
	model, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	outline, err := onnx.Inspect(model)
	if err != nil {
		return nil, err
	}
	if len(outline.Inputs) > 1 {
		return nil, fmt.Errorf("it has %d inputs; export it again with the picture as its only one", len(outline.Inputs))
	}
	c.GridTensor = cmp.Or(c.GridTensor, string(outline.Outputs[0].Name))
	f := &customFile{Custom: c, folder: filepath.Dir(path), input: outline.Inputs[0].Name}
	if f.SHA256, err = checksum(model, f.folder, outline.Files); err != nil {
		return nil, err
	}
	if c.SHA256 != "" && c.SHA256 != f.SHA256 {
		return nil, errOtherNetwork
	}
	if f.preparation, f.inputShape, err = backbone.Preparation(outline.Inputs[0], c.Backbone()); err != nil {
		return nil, err
	}
	if err := f.expose(model, outline.Tensors); err != nil {
		return nil, err
	}
	return f, f.measure()
}

// checksum covers a model and the files that hold its weights.
func checksum(model []byte, folder string, files []string) (string, error) {
	sum := sha256.New()
	sum.Write(model)
	for _, name := range files {
		if !filepath.IsLocal(name) {
			return "", fmt.Errorf("it keeps weights in %q, outside its folder; export it again", name)
		}
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return "", fmt.Errorf("its weights are missing: %w; copy them beside it", err)
		}
		_, err = io.Copy(sum, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// expose adds the chosen tensors to the model's outputs.
func (f *customFile) expose(model []byte, tensors []onnx.Value) error {
	var added onnx.Graph
	for _, chosen := range [][2]string{{backbone.Grid, f.GridTensor}, {backbone.Dense, f.DenseTensor}} {
		output, name := chosen[0], onnx.Value(chosen[1])
		if name == "" {
			continue
		}
		if !slices.Contains(tensors, name) {
			const shown = 20
			return fmt.Errorf("it has no tensor %q; its last ones are %q", name, tensors[max(0, len(tensors)-shown):])
		}
		added.Output(onnx.Value(output), name)
		f.outputs = append(f.outputs, output)
	}
	f.body = added.AppendTo(model)
	return nil
}

func (f *customFile) bodySession(threads int, more ...configure) (session, error) {
	findWeights := func(options *ort.SessionOptions) error {
		return options.AddSessionConfigEntry("session.model_external_initializers_file_folder_path", f.folder)
	}
	return newSession(f.body, []string{string(f.input)}, f.outputs, threads, append(slices.Clip(more), findWeights)...)
}

// measure runs the network, since a file need not state its tensors' shapes.
func (f *customFile) measure() error {
	s, err := f.bodySession(1)
	if err != nil {
		return fmt.Errorf("ONNX Runtime cannot load it: %w", err)
	}
	f.outputShapes, err = s.shapes(len(f.outputs), tensorOf(make([]float32, count(f.inputShape)), f.inputShape...))
	if err = errors.Join(err, s.close()); err != nil {
		return fmt.Errorf("ONNX Runtime cannot run it: %w", err)
	}
	if f.Dense = 0; f.DenseTensor != "" {
		f.Dense = count(f.outputShapes[1])
	}
	f.Grid, f.Channels, err = backbone.GridShape(f.outputShapes[0])
	return err
}

// count is the number of values in a tensor.
func count(shape []int) int {
	n := 1
	for _, length := range shape {
		n *= length
	}
	return n
}
