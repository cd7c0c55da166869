package feature

import (
	"fmt"
	"strings"
)

// Layer names the part of a backbone that a vector is read from.
type Layer string

// The layers. The fully connected ones exist only in networks that have them.
const (
	MMSP    Layer = "mmsp"     // the means, then the maxima, of six regions of the last grid
	Mean    Layer = "mean"     // the last grid's mean over the whole picture
	Pool5   Layer = "pool5"    // the last grid, stacked by channel, then row, then column
	FC6     Layer = "fc6"      // the first fully connected layer
	FC7     Layer = "fc7"      // the second, scaled to unit length
	MMSPFC7 Layer = "mmsp+fc7" // MMSP, then FC7
	// Embedding is SigLIP 2's own summary of a picture, of unit length, which can be compared with a phrase's.
	Embedding Layer = "embedding"
)

// IsDense reports whether the layer needs the fully connected layers.
func (l Layer) IsDense() bool { return l == FC6 || l == FC7 || l == MMSPFC7 }

// Network is what turns one stream's pictures into values: a backbone, the size
// at which it runs, and the layer that is read from it.
type Network struct {
	Backbone string `json:"backbone"`
	Layer    Layer  `json:"layer"`
	// Side is the pictures' width and height in pixels, or 0 for the backbone's own.
	Side int `json:"side,omitzero"`
	// Custom is zero unless the backbone is ONNX.
	Custom Custom `json:"custom,omitzero"`
}

// Shape describes the backbone as it runs at the network's side. It is zero for an unknown backbone or side.
func (n Network) Shape() Backbone {
	backbone, _ := n.backbone()
	backbone, _ = backbone.at(n.Side)
	return backbone
}

// Len is the number of values that the network gives for one picture.
func (n Network) Len() int { return n.Shape().Len(n.Layer) }

// backbone describes the backbone at its own side.
func (n Network) backbone() (Backbone, error) {
	switch {
	case n.Backbone == ONNX:
		if err := n.Custom.validate(); err != nil {
			return Backbone{}, err
		}
		return n.Custom.Backbone(), nil
	case n.Custom != Custom{}:
		return Backbone{}, fmt.Errorf("%s cannot come from an ONNX file; leave out the backbone or the file", n.Backbone)
	case strings.HasSuffix(n.Backbone, ".onnx"):
		return Backbone{}, fmt.Errorf("unknown backbone %q; name a file with --onnx", n.Backbone)
	}
	return FindBackbone(n.Backbone)
}

// Validate reports why no extractor could run this network.
func (n Network) Validate() error {
	own, err := n.backbone()
	if err != nil {
		return err
	}
	switch sized, err := own.at(n.Side); {
	case err != nil || sized.Len(n.Layer) > 0:
		return err
	case own.Len(n.Layer) > 0:
		return fmt.Errorf("%s has the layer %s only at %d pixels; use that size, or the layer mmsp, mean or pool5", n.Backbone, n.Layer, own.Side)
	case own.Members != nil:
		return fmt.Errorf("%s has only the layer %s; for %q, name one network with --backbone", n.Backbone, own.onlyLayer(), n.Layer)
	case n.Backbone == ONNX && n.Layer.IsDense():
		return fmt.Errorf("the layer %s needs the network's fully connected layer; name it with --onnx-dense", n.Layer)
	}
	return fmt.Errorf("%s has no layer %q; use mmsp, mean or pool5, or vgg16 for fc6 and fc7, or siglip2 for embedding", n.Backbone, n.Layer)
}

// String describes the network for people.
func (n Network) String() string {
	name := n.Backbone
	if name == ONNX {
		name = fmt.Sprintf("ONNX network %.8s", n.Custom.SHA256)
	}
	if n.Side != 0 {
		return fmt.Sprintf("%s %s at %d pixels", name, n.Layer, n.Side)
	}
	return fmt.Sprintf("%s %s", name, n.Layer)
}
