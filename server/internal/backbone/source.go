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
	// extents are the beginnings of the file that serve some layers, shortest
	// first. The last is the whole file.
	extents []extent
}

// extent is the first bytes of a file.
type extent struct {
	size   int64
	sha256 string
}

// Sources holds the source of each of feature.Backbones, by name.
var Sources = map[string]Source{
	"vgg16": {"timm/vgg16.tv_in1k", "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f", "BSD-3-Clause", []extent{
		{58_861_562, "d7d175e1efcf3c245e9f8f2dd2643071784a0867e18e7ace320ddc2836fae3ff"}, // the convolutions
		{553_432_986, "57b026918159a6bf9faf8405c3a551903768e7138989d9c6224a14227203fad8"},
	}},
	"mobilenetv3": {"timm/mobilenetv3_large_100.ra_in1k", "96f46a1c52932f27492dff66c72378eb99b443a7", "Apache-2.0", []extent{
		{22_058_321, "f425af34cc1cead2b5d6211f789a1f30b94835dc32f9c0fcc5a916e4fd2dde85"},
	}},
	"efficientnet-b0": {"timm/efficientnet_b0.ra_in1k", "1b5383e5f79cc0f7fc067e372f8f26a5fa73f26a", "Apache-2.0", []extent{
		{21_355_344, "d569899762ea9b1384ee07f4af64805cf8caa1c55f9253ebb1080dc40e87a2cd"},
	}},
	"dinov2-small": {"facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056", "Apache-2.0", []extent{
		{88_249_960, "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"},
	}},
}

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
