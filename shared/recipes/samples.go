package recipes

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

// MaxWindows is the most windows that are taken from one clip.
const MaxWindows = 32

// Check reports why these samples are not a clip of this recipe's vectors.
func (r Recipe) Check(samples []feature.Sample) error {
	if len(samples) == 0 {
		return errors.New("there are no samples; give a clip of at least one frame")
	}
	for i, sample := range samples {
		switch n := len(sample.Vector); {
		case n != r.Spec.Len() && (r.Spec.Streams != feature.Both || n != r.PhotoSpec().Len()):
			return fmt.Errorf("a vector of %d values is not of the spec %s, which gives %d; extract it again with that spec", n, r.Spec, r.Spec.Len())
		case n != len(samples[0].Vector):
			return errors.New("photos and video are mixed in one clip; give them separately")
		case math.IsNaN(sample.Time) || math.IsInf(sample.Time, 0) || i > 0 && sample.Time < samples[i-1].Time:
			return errors.New("the samples are not in time order; sort them")
		case !vec.Finite(sample.Vector):
			return fmt.Errorf("the vector at %g s holds something that is no number; extract it again", sample.Time)
		}
	}
	return nil
}

// IsPhoto reports whether a sample is scored alone: the recipe is for photos,
// or the sample lacks the motion that the recipe's video has.
func (r Recipe) IsPhoto(sample feature.Sample) bool {
	return r.ForPhotos() || len(sample.Vector) < r.Spec.Len()
}

// Span returns the time that samples stand for. A photo is given a second.
func (r Recipe) Span(samples []feature.Sample) timeline.Span {
	if r.IsPhoto(samples[0]) {
		return timeline.Windowing{Rate: 1}.Span(samples)
	}
	return timeline.Windowing{Rate: r.Rate}.Span(samples)
}

// Windows cuts a clip into the windows that a model learns from: at most
// MaxWindows, spread evenly. Each photo is a window of its own.
func (r Recipe) Windows(clip []feature.Sample) [][]feature.Sample {
	switch {
	case len(clip) == 0:
		return nil
	case r.IsPhoto(clip[0]):
		return slices.Collect(slices.Chunk(clip, 1))
	case r.Window == 0:
		return [][]feature.Sample{clip}
	}
	return timeline.Windowing{Length: r.Window, Rate: r.Rate}.Cover(clip, MaxWindows)
}
