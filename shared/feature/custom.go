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

// customSide is the side of the pictures that are prepared for a network from a
// user's file. They are scaled from there to the size that the file asks for.
const customSide = 224

// Custom describes a network in an ONNX file. It knows the file by checksum and
// not by path, so a spec from a socket or a model can never make a program open one.
type Custom struct {
	SHA256 string `json:"sha256"`
	// GridTensor names the last grid. DenseTensor, if not empty, names the
	// fully connected layer that FC6 and FC7 read.
	GridTensor  string `json:"gridTensor"`
	DenseTensor string `json:"denseTensor,omitzero"`
	Normalisation
	// Grid and Channels are as in Backbone. Dense is the length of DenseTensor.
	Grid     int `json:"grid"`
	Channels int `json:"channels"`
	Dense    int `json:"dense,omitzero"`
}

// Backbone describes the network as far as c does, without checking it.
func (c Custom) Backbone() Backbone {
	return Backbone{
		Name: ONNX, Title: "ONNX network", Side: customSide, Normalisation: c.Normalisation,
		Grid: c.Grid, Channels: c.Channels, Heads: map[Layer]int{FC6: c.Dense, FC7: c.Dense},
	}
}

func (c Custom) validate() error {
	cells := float64(c.Grid) * float64(c.Grid)
	switch {
	case c.SHA256 == "":
		return errors.New("the backbone onnx needs a file; name it with --onnx")
	case c.Grid < 1 || c.Channels < 1 || c.Dense < 0 || cells*float64(c.Channels) > MaxCustomLen || c.Dense > MaxCustomLen:
		return fmt.Errorf("the network's tensors must have from 1 to %d values; name later ones", MaxCustomLen)
	case slices.ContainsFunc(c.Deviation[:], func(d float32) bool { return !(d > 0) }):
		return errors.New("the network's three deviations must be above zero")
	}
	return nil
}
