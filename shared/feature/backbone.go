package feature

import "fmt"

// Backbone is the shape of what an image network puts out.
type Backbone struct {
	Name     string
	Title    string
	Grid     int // cells along each side of the last grid
	Channels int // values in each cell
	Dense    int // width of the fully connected layers, or 0 without any
}

// Backbones lists the built-in networks.
var Backbones = []Backbone{
	{Name: "vgg16", Title: "VGG16", Grid: 7, Channels: 512, Dense: 4096},
	{Name: "mobilenetv3", Title: "MobileNetV3", Grid: 7, Channels: 960},
	efficientNetB0,
	dinoV2Small,
}

var (
	efficientNetB0 = Backbone{Name: "efficientnet-b0", Title: "EfficientNet-B0", Grid: 7, Channels: 1280}
	dinoV2Small    = Backbone{Name: "dinov2-small", Title: "DINOv2-small", Grid: 16, Channels: 384}
)

// Fastest names the one of Backbones that needs the least time for a picture.
const Fastest = "mobilenetv3"

// Pair is two of Backbones side by side, whose mistakes differ. Its vector has
// no regions, and MeanMMSP is its only layer.
var Pair = Backbone{Name: "efficientnet-b0+dinov2-small", Title: "EfficientNet-B0 and DINOv2-small", Grid: 1}

// Parts returns the networks whose weights b needs: Pair's two, or else itself.
func (b Backbone) Parts() []Backbone {
	if b != Pair {
		return []Backbone{b}
	}
	return []Backbone{efficientNetB0, dinoV2Small}
}

// FindBackbone returns the built-in network of that name, or Pair.
func FindBackbone(name string) (Backbone, error) {
	if name == Pair.Name {
		return Pair, nil
	}
	for _, backbone := range Backbones {
		if backbone.Name == name {
			return backbone, nil
		}
	}
	return Backbone{}, fmt.Errorf("unknown backbone %q; use vgg16, mobilenetv3, efficientnet-b0, dinov2-small or %s", name, Pair.Name)
}

// Len is the number of values that a layer gives for one picture, or 0 if the
// network has no such layer.
func (b Backbone) Len(layer Layer) int {
	switch layer {
	case MMSP:
		return 2 * RegionCount * b.Channels
	case Mean:
		return b.Channels
	case Pool5:
		return b.Grid * b.Grid * b.Channels
	case FC6, FC7:
		return b.Dense
	case MMSPFC7:
		if b.Dense > 0 {
			return b.Len(MMSP) + b.Dense
		}
	case MeanMMSP:
		if b == Pair {
			return efficientNetB0.Len(Mean) + dinoV2Small.Len(MMSP)
		}
	}
	return 0
}
