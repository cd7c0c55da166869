package wire

import "egolens/shared/feature"

// Encoding says how a page makes a JPEG of a frame. The zero Encoding is the page's usual one.
type Encoding struct {
	// Side is the frame's width and height in pixels, and Quality runs from 1 to 100.
	Side, Quality int
}

// CompactFrames go with compact replies. They have a third of the usual bytes. For those bytes,
// a coarse frame that the server shrinks gives truer vectors than a fine one at the network's size.
var CompactFrames = Encoding{Side: 336, Quality: 50}

// BearsCompacting reports whether models of a spec are as accurate with compact frames and replies.
// That holds for the network of large rooms. VGG16 sees a frame's JPEG blocks, and words need every digit.
func BearsCompacting(spec feature.Spec) bool {
	return spec.Network(feature.Appearance).Backbone == feature.Fastest
}
