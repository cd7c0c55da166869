package main

import (
	"errors"

	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
)

// onnxFileFlag is all that a trained model needs, since its spec holds the rest.
type onnxFileFlag struct {
	ONNX string `name:"onnx" group:"Your own network" type:"path" placeholder:"FILE" help:"Use the image network in this ONNX file as the backbone."`
}

// onnxFlags describe a network in an ONNX file.
type onnxFlags struct {
	onnxFileFlag
	ONNXGrid  string    `name:"onnx-grid" group:"Your own network" placeholder:"TENSOR" help:"Its last grid, which mmsp, mean and pool5 read (default: its first output)."`
	ONNXDense string    `name:"onnx-dense" group:"Your own network" placeholder:"TENSOR" help:"Its fully connected layer, which fc6 and fc7 read."`
	ONNXMean  []float32 `name:"onnx-mean" group:"Your own network" placeholder:"R,G,B" help:"What it subtracts from colours that go from 0 to 1 (default: ImageNet's mean)."`
	ONNXStd   []float32 `name:"onnx-std" group:"Your own network" placeholder:"R,G,B" help:"What it then divides them by (default: ImageNet's deviation)."`
	ONNXBGR   bool      `name:"onnx-bgr" group:"Your own network" help:"It takes blue first, as Caffe's networks do."`
}

// withONNX returns the spec with the network of --onnx, if any, as its backbone.
func (f onnxFlags) withONNX(spec feature.Spec) (feature.Spec, error) {
	if f.ONNX == "" {
		if f.ONNXGrid != "" || f.ONNXDense != "" || f.ONNXMean != nil || f.ONNXStd != nil || f.ONNXBGR {
			return spec, errors.New("the --onnx-... flags describe a file; name it with --onnx")
		}
		return spec, nil
	}
	custom := feature.Custom{GridTensor: f.ONNXGrid, DenseTensor: f.ONNXDense, Normalisation: feature.ImageNet}
	custom.BGR = f.ONNXBGR
	for colours, given := range map[*[3]float32][]float32{&custom.Mean: f.ONNXMean, &custom.Deviation: f.ONNXStd} {
		if given != nil && len(given) != len(colours) {
			return spec, errors.New("--onnx-mean and --onnx-std each take three numbers, as in 0.5,0.5,0.5")
		}
		copy(colours[:], given)
	}
	custom, err := inference.Describe(f.ONNX, custom)
	spec = spec.WithBackbone(feature.ONNX)
	spec.Custom = custom
	return spec, err
}
