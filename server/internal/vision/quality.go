package vision

import (
	"math"

	"egolens/shared/feature"
)

// Quality says how much a picture shows. All three measures are in grey levels,
// from 0 to 255.
type Quality struct {
	Brightness float64 // the mean
	Contrast   float64 // the standard deviation
	Sharpness  float64 // the Laplacian's mean magnitude
}

// Dark reports whether there is too little light to tell what is going on.
func (q Quality) Dark() bool { return q.Brightness < 20 && q.Contrast < 12 }

// Covered reports whether a picture that is not dark shows nothing, as when a
// coat hangs over the lens or the camera faces the ceiling.
func (q Quality) Covered() bool { return !q.Dark() && q.Contrast < 12 && q.Sharpness < 2 }

// Measure returns the quality of a picture.
func Measure(picture feature.Picture) Quality {
	const side = feature.Side
	var grey [side * side]uint8
	var sum, squares, edges int
	for i := range grey {
		level := (77*int(picture[3*i]) + 150*int(picture[3*i+1]) + 29*int(picture[3*i+2]) + 128) >> 8
		grey[i] = uint8(level)
		sum, squares = sum+level, squares+level*level
	}
	for y := 1; y < side-1; y++ {
		for i := y*side + 1; i < (y+1)*side-1; i++ {
			edge := 4*int(grey[i]) - int(grey[i-1]) - int(grey[i+1]) - int(grey[i-side]) - int(grey[i+side])
			edges += max(edge, -edge)
		}
	}
	mean := float64(sum) / float64(len(grey))
	return Quality{
		Brightness: mean,
		Contrast:   math.Sqrt(max(0, float64(squares)/float64(len(grey))-mean*mean)),
		Sharpness:  float64(edges) / ((side - 2) * (side - 2)),
	}
}
