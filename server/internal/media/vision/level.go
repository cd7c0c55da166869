package vision

import (
	"math"

	"egolens/shared/feature"
)

// A levelled picture has this brightness, and levelled flow sees this contrast.
// Neither is reached by a factor above maxGain, which would show little but noise.
const (
	levelBrightness = 112
	levelContrast   = 60
	maxGain         = 16
)

// Level returns a picture as it would look in the usual light.
func Level(picture feature.Picture) feature.Picture {
	return remap(picture, 0, 0, min(levelBrightness/Measure(picture).Brightness, maxGain))
}

// stretch gives the first of two frames the usual contrast, and changes the second in the same way.
func stretch(a, b feature.Picture) (_, _ feature.Picture) {
	q := Measure(a)
	gain := min(levelContrast/q.Contrast, maxGain)
	return remap(a, q.Brightness, 128, gain), remap(b, q.Brightness, 128, gain)
}

// remap moves the level from to the level to, and multiplies each distance from it by gain.
func remap(picture feature.Picture, from, to, gain float64) feature.Picture {
	var levels [256]byte
	for level := range levels {
		levels[level] = byte(min(max(math.Round((float64(level)-from)*gain+to), 0), 255))
	}
	out := make(feature.Picture, len(picture))
	for i, level := range picture {
		out[i] = levels[level]
	}
	return out
}
