package feature

import (
	"errors"
	"fmt"
	"slices"
)

// ONNX is the backbone of a spec whose network comes from a user's file.
const ONNX = "onnx"

// MaxCustomLen is the most values in the grid, or in the fully connected
// layer, of a network from a user's file.
const MaxCustomLen = 1 << 20

// Custom describes a network in an ONNX file. It knows the file by checksum and
// not by path, so a spec from a socket or a model can never make a program open one.
type Custom struct {
	SHA256 string `json:"sha256"`
	// GridTensor names the last grid. DenseTensor, if not empty, names the
	// fully connected layer that FC6 and FC7 read.
	GridTensor  string `json:"gridTensor"`
	DenseTensor string `json:"denseTensor,omitzero"`
	Normalisation
	// The sizes of the two tensors, as in Backbone.
	Grid     int `json:"grid"`
	Channels int `json:"channels"`
	Dense    int `json:"dense,omitzero"`
}

// Normalisation turns a byte b into (b/255 - Mean) / Deviation. Both list red,
// green and blue, whatever order the network takes them in.
type Normalisation struct {
	Mean      [3]float32 `json:"mean"`
	Deviation [3]float32 `json:"deviation"`
	BGR       bool       `json:"bgr,omitzero"`
}

// ImageNet is the normalisation of every built-in network.
var ImageNet = Normalisation{Mean: [3]float32{0.485, 0.456, 0.406}, Deviation: [3]float32{0.229, 0.224, 0.225}}

func (c Custom) backbone() (Backbone, error) {
	cells := float64(c.Grid) * float64(c.Grid)
	switch {
	case c.SHA256 == "":
		return Backbone{}, errors.New("the backbone onnx needs a file; name it with --onnx")
	case c.Grid < 1 || c.Channels < 1 || c.Dense < 0 || cells*float64(c.Channels) > MaxCustomLen || c.Dense > MaxCustomLen:
		return Backbone{}, fmt.Errorf("the network's tensors must have from 1 to %d values; name later ones", MaxCustomLen)
	case slices.ContainsFunc(c.Deviation[:], func(d float32) bool { return !(d > 0) }):
		return Backbone{}, errors.New("the network's three deviations must be above zero")
	}
	return Backbone{Name: ONNX, Title: "ONNX network", Grid: c.Grid, Channels: c.Channels, Dense: c.Dense}, nil
}
