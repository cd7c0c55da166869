package backbone

import (
	"crypto/sha256"
	"encoding/hex"

	"egolens/shared/feature"
)

// Source is the safetensors file that a network's publisher offers.
type Source struct {
	Repository string
	Revision   string
	Licence    string // an SPDX identifier
	// extents says how much of the file to download. The fully connected layers
	// need the last extent, which is the whole file. All others need only the first.
	extents []extent
}

// extent is the first size bytes of a file, with their checksum.
type extent struct {
	size   int64
	sha256 string
}

// SourceOf returns the source of one of feature.Backbones.
func SourceOf(name string) Source { return builtIn[name].source }

// Size is the number of bytes that a layer needs.
func (s Source) Size(layer feature.Layer) int64 { return s.extent(layer).size }

func (s Source) extent(layer feature.Layer) extent {
	if layer.IsDense() {
		return s.extents[len(s.extents)-1]
	}
	return s.extents[0]
}

func (e extent) matches(data []byte) bool {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:]) == e.sha256
}
