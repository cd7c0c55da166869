package feature

import (
	"fmt"
	"strings"
)

// Network is what turns one stream's pictures into values.
type Network struct {
	Backbone string
	Layer    Layer
	Custom   Custom
}

// Shape returns the network's backbone. It is zero if that is unknown.
func (n Network) Shape() Backbone {
	backbone, _ := n.shape()
	return backbone
}

// Len is the number of values that the network gives for one picture.
func (n Network) Len() int { return n.Shape().Len(n.Layer) }

func (n Network) shape() (Backbone, error) {
	if n.Backbone == ONNX {
		return n.Custom.backbone()
	}
	if n.Custom != (Custom{}) {
		return Backbone{}, fmt.Errorf("%s cannot come from an ONNX file; leave out the backbone or the file", n.Backbone)
	}
	if strings.HasSuffix(n.Backbone, ".onnx") {
		return Backbone{}, fmt.Errorf("unknown backbone %q; name a file with --onnx", n.Backbone)
	}
	return FindBackbone(n.Backbone)
}
