package media

import (
	"context"
	"math"
	"slices"

	"egolens/shared/footage"
)

// alike reports whether two photos show the same picture, at any size, or two
// videos last as long. A file that cannot be read is like no other.
func alike(ctx context.Context, a, b string) bool {
	const (
		secondsApart = 2
		levelsApart  = 16 // of 255, which allows for resizing and compression
	)
	if footage.KindOf(a) == footage.Video {
		first, errA := Probe(ctx, a)
		second, errB := Probe(ctx, b)
		return errA == nil && errB == nil && math.Abs(first.Duration-second.Duration) <= secondsApart
	}
	first, errA := mosaic(ctx, a)
	second, errB := mosaic(ctx, b)
	return errA == nil && errB == nil && slices.EqualFunc(first, second, func(x, y float64) bool { return math.Abs(x-y) <= levelsApart })
}

// mosaic returns a photo's mean brightness in each cell of a coarse grid.
func mosaic(ctx context.Context, path string) ([]float64, error) {
	const (
		cells, cellSide = 12, 8
		side            = cells * cellSide
	)
	picture, err := Photo(ctx, path, side)
	means := make([]float64, cells*cells)
	for i, level := range picture {
		x, y := i/3%side, i/3/side
		means[y/cellSide*cells+x/cellSide] += float64(level) / (3 * cellSide * cellSide)
	}
	return means, err
}
