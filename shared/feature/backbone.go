package feature

import (
	"fmt"
	"slices"
	"strings"
)

// Backbone describes an image network: the pictures that it takes and the values that it gives.
type Backbone struct {
	Name  string
	Title string

	// Side is the width and height, in pixels, of the pictures that it was made for.
	Side          int
	Normalisation Normalisation
	// Stride is the pixels from one cell of the last grid to the next. The
	// backbone also runs at multiples of it, or only at Side if it is 0.
	Stride int

	Grid     int // cells along each side of the last grid
	Channels int // values in each cell
	// Heads gives the length of each layer that the network itself computes from the last grid.
	Heads map[Layer]int

	// Members is empty unless the backbone is a composition, which runs other
	// backbones on one picture. It then has one layer, which holds the vector
	// of each member in turn, scaled to unit length.
	Members []Member
}

// Member is one backbone of a composition, and the layer that is read from it.
type Member struct {
	Backbone
	Layer Layer
	// Centred takes from each block of Channels values the block's own mean, before the vector is scaled.
	Centred bool
}

// Backbones lists the built-in networks. Each has a file in the server's package
// backbone, which says where its weights come from and how its graph is built.
var Backbones = []Backbone{
	{Name: "vgg16", Title: "VGG16", Side: 224, Normalisation: ImageNet, Stride: 32, Grid: 7, Channels: 512, Heads: map[Layer]int{FC6: 4096, FC7: 4096}},
	{Name: "mobilenetv3", Title: "MobileNetV3", Side: 224, Normalisation: ImageNet, Stride: 32, Grid: 7, Channels: 960},
	{Name: "efficientnet-b0", Title: "EfficientNet-B0", Side: 224, Normalisation: ImageNet, Stride: 32, Grid: 7, Channels: 1280},
	{Name: "dinov2-small", Title: "DINOv2-small", Side: 224, Normalisation: ImageNet, Stride: 14, Grid: 16, Channels: 384},
	{Name: string(PictureTower), Title: "SigLIP 2", Side: 224, Normalisation: signed, Stride: 16, Grid: 14, Channels: 768, Heads: map[Layer]int{Embedding: 768}},
}

// compositions lists the backbones that are made of others.
var compositions = []Backbone{
	compose(
		Member{Backbone: named(Backbones, "efficientnet-b0"), Layer: Mean},
		// DINOv2's maxima share an offset, which would take up most of a unit length.
		Member{Backbone: named(Backbones, "dinov2-small"), Layer: MMSP, Centred: true},
	),
}

// Fastest names the one of Backbones that needs the least time for a picture.
const Fastest = "mobilenetv3"

// compose returns the composition of some backbones, which must have the same Side.
func compose(members ...Member) Backbone {
	var names, titles []string
	for _, m := range members {
		names, titles = append(names, m.Name), append(titles, m.Title)
	}
	return Backbone{Name: strings.Join(names, "+"), Title: strings.Join(titles, " and "), Side: members[0].Side, Grid: 1, Members: members}
}

// named returns the zero Backbone if the list has none of that name.
func named(list []Backbone, name string) Backbone {
	if i := slices.IndexFunc(list, func(b Backbone) bool { return b.Name == name }); i >= 0 {
		return list[i]
	}
	return Backbone{}
}

// FindBackbone returns the built-in network or the composition of that name.
func FindBackbone(name string) (Backbone, error) {
	for _, list := range [][]Backbone{Backbones, compositions} {
		if backbone := named(list, name); backbone.Name != "" {
			return backbone, nil
		}
	}
	return Backbone{}, fmt.Errorf("unknown backbone %q; use %s", name, BackboneChoices())
}

// BackboneChoices lists, for people, the names that FindBackbone knows.
func BackboneChoices() string {
	var names []string
	for _, b := range slices.Concat(Backbones, compositions) {
		names = append(names, b.Name)
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

// Parts returns the networks that must run to give a layer: a composition's members, or else the backbone itself.
func (b Backbone) Parts(layer Layer) []Member {
	if b.Members != nil {
		return b.Members
	}
	return []Member{{Backbone: b, Layer: layer}}
}

// onlyLayer names the layer of a composition, as in "mean+mmsp". It is "" for any other backbone.
func (b Backbone) onlyLayer() Layer {
	var layers []string
	for _, m := range b.Members {
		layers = append(layers, string(m.Layer))
	}
	return Layer(strings.Join(layers, "+"))
}

// ownLayer names the layer that a backbone was made to give, which no other has:
// a composition's only one, or Embedding. It is "" if there is none.
func (b Backbone) ownLayer() Layer {
	if b.Heads[Embedding] > 0 {
		return Embedding
	}
	return b.onlyLayer()
}

// Len is the number of values that a layer gives for one picture, or 0 if the
// backbone has no such layer.
func (b Backbone) Len(layer Layer) (n int) {
	switch {
	case layer == b.onlyLayer():
		for _, m := range b.Members {
			n += m.Len(m.Layer)
		}
		return n
	case layer == MMSP:
		return 2 * RegionCount * b.Channels
	case layer == Mean:
		return b.Channels
	case layer == Pool5:
		return b.Grid * b.Grid * b.Channels
	case layer == MMSPFC7 && b.Heads[FC7] > 0:
		return b.Len(MMSP) + b.Len(FC7)
	}
	return b.Heads[layer]
}

// The limits on a side that a spec asks for. Two raw frames of the largest fit in one message of the protocol.
const (
	minSide = 64
	maxSide = 416
)

// at returns the backbone as it runs on pictures of that side; 0 stands for its
// own. At any other side it has no heads, since they were trained on one grid.
func (b Backbone) at(side int) (Backbone, error) {
	switch {
	case side == 0 || side == b.Side:
		return b, nil
	case b.Stride == 0:
		return Backbone{}, fmt.Errorf("%s takes only pictures of %d pixels, not %d", b.Name, b.Side, side)
	case side < minSide || side > maxSide || side%b.Stride != 0:
		return Backbone{}, fmt.Errorf("%s takes no pictures of %d pixels; use a multiple of %d from %d to %d", b.Name, side, b.Stride, minSide, maxSide)
	}
	b.Side, b.Grid, b.Heads = side, side/b.Stride, nil
	return b, nil
}

// Normalisation turns a byte b into (b/255 - Mean) / Deviation. Both list red,
// green and blue, whatever order the network takes them in.
type Normalisation struct {
	Mean      [3]float32 `json:"mean"`
	Deviation [3]float32 `json:"deviation"`
	BGR       bool       `json:"bgr,omitzero"`
}

// signed gives colours from -1 to 1.
var signed = Normalisation{Mean: [3]float32{0.5, 0.5, 0.5}, Deviation: [3]float32{0.5, 0.5, 0.5}}

// ImageNet gives the colours of ImageNet's photos a mean of 0 and a deviation of 1.
var ImageNet = Normalisation{Mean: [3]float32{0.485, 0.456, 0.406}, Deviation: [3]float32{0.229, 0.224, 0.225}}
