package vision

import (
	"math"

	"egolens/shared/feature"
)

// Quality says how much a picture shows, in grey levels from 0 to 255.
// Sharpness would say little: a covered lens gives noise, which measures as
// sharp, and a clear sky has no edge at all.
type Quality struct {
	Brightness float64 // the mean
	Contrast   float64 // the standard deviation
}

// Dark reports whether there is too little light to tell what is going on.
func (q Quality) Dark() bool { return q.Brightness < 20 && q.Contrast < 12 }

// Covered reports whether a picture that is not dark shows nothing, as when a
// coat hangs over the lens. A picture of only the sky has about twice the contrast.
func (q Quality) Covered() bool { return !q.Dark() && q.Contrast < 9 }

// Measure returns the quality of a picture.
func Measure(picture feature.Picture) Quality {
	count := float64(len(picture) / 3)
	var sum, squares int
	for ; len(picture) >= 3; picture = picture[3:] {
		level := (grey(picture) + 128) >> 8
		sum, squares = sum+level, squares+level*level
	}
	mean := float64(sum) / count
	return Quality{Brightness: mean, Contrast: math.Sqrt(max(0, float64(squares)/count-mean*mean))}
}

// grey returns 256 times the grey level of a picture's first pixel.
func grey(pixel feature.Picture) int { return 77*int(pixel[0]) + 150*int(pixel[1]) + 29*int(pixel[2]) }
