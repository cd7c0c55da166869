package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/svm"
	"egolens/shared/timeline"
)

// MaxWindows is the most windows that are taken from one clip.
const MaxWindows = 32

// streamNames gives the order of everything that is kept by stream.
var streamNames = [2]feature.Streams{feature.Appearance, feature.Motion}

func has(streams feature.Streams, s int) bool {
	return streams == feature.Both || streams == streamNames[s]
}

// row is a clip, a window or a photo, pooled and scaled.
type row struct {
	span timeline.Span
	// vectors holds each stream's parts, one after another. It is nil for a
	// stream that the row lacks.
	vectors [2][]float32
	// sketches are for telling what the row is like. Scores need none.
	sketches [2][]float32
}

// Windows cuts a clip into the windows that a model learns from: at most
// MaxWindows, spread evenly. Each photo is a window of its own.
func (r Recipe) Windows(clip []feature.Sample) [][]feature.Sample {
	switch {
	case len(clip) == 0:
		return nil
	case r.isPhoto(clip[0]):
		return slices.Collect(slices.Chunk(clip, 1))
	case r.Window == 0:
		return [][]feature.Sample{clip}
	}
	return timeline.Windowing{Length: r.Window, Rate: r.Rate}.Cover(clip, MaxWindows)
}

func (r Recipe) isPhoto(sample feature.Sample) bool {
	return r.ForPhotos() || len(sample.Vector) < r.Spec.Len()
}

// rowLen is the length of one stream's vector in a row.
func (r Recipe) rowLen() int { return len(r.Pooling.Parts()) * r.Spec.StreamLen() }

// check reports why these samples cannot be pooled.
func (r Recipe) check(samples []feature.Sample) error {
	if len(samples) == 0 {
		return errors.New("there are no samples; give a clip of at least one frame")
	}
	for i, sample := range samples {
		switch n := len(sample.Vector); {
		case n != r.Spec.Len() && n != r.Spec.StreamLen():
			return fmt.Errorf("a vector of %d values is not of the spec %s, which gives %d; extract it again with that spec", n, r.Spec, r.Spec.Len())
		case n != len(samples[0].Vector):
			return errors.New("photos and video are mixed in one clip; give them separately")
		case math.IsNaN(sample.Time) || math.IsInf(sample.Time, 0) || i > 0 && sample.Time < samples[i-1].Time:
			return errors.New("the samples are not in time order; sort them")
		case !finite(sample.Vector):
			return fmt.Errorf("the vector at %g s holds something that is no number; extract it again", sample.Time)
		}
	}
	return nil
}

func finite(vector []float32) bool { return svm.Dot(vector, vector) <= math.MaxFloat32 }

// row pools and scales samples that passed check.
func (r Recipe) row(samples []feature.Sample) *row {
	out := &row{span: r.span(samples)}
	n, at := r.Spec.StreamLen(), 0
	series := make([][]float32, len(samples))
	for s := range out.vectors {
		if !has(r.Spec.Streams, s) || at == len(samples[0].Vector) {
			continue
		}
		for t, sample := range samples {
			series[t] = sample.Vector[at : at+n]
		}
		out.vectors[s] = slices.Concat(r.Pooling.Pool(series)...)
		at += n
	}
	r.scale(out.vectors)
	return out
}

// sketched gives the row its sketches, and returns it.
func (r *row) sketched() *row {
	for s, vector := range r.vectors {
		r.sketches[s] = sketch(vector)
	}
	return r
}

// span returns the time that samples stand for. A photo is given a second.
func (r Recipe) span(samples []feature.Sample) timeline.Span {
	if r.isPhoto(samples[0]) {
		return timeline.Windowing{Rate: 1}.Span(samples)
	}
	return timeline.Windowing{Rate: r.Rate}.Span(samples)
}

func (r Recipe) scale(vectors [2][]float32) {
	share := 1 / float64(r.Spec.Streams.Count())
	switch {
	case r.Scaling == Unscaled:
	case r.Scaling == Joined && vectors[0] != nil && vectors[1] != nil:
		resize(1, vectors[:]...)
	case r.Scaling == Root:
		for _, vector := range vectors {
			for i, value := range vector {
				if value < 0 {
					vector[i] = -float32(math.Sqrt(float64(-value)))
				} else {
					vector[i] = float32(math.Sqrt(float64(value)))
				}
			}
			for part := range slices.Chunk(vector, r.Spec.StreamLen()) {
				resize(share*float64(len(part))/float64(len(vector)), part)
			}
		}
	default:
		resize(share, vectors[0])
		resize(share, vectors[1])
	}
}

// resize scales vectors alike, so that their squares sum to square. Zero stays zero.
func resize(square float64, vectors ...[]float32) {
	var now float64
	for _, vector := range vectors {
		now += float64(svm.Dot(vector, vector))
	}
	if now == 0 {
		return
	}
	for _, vector := range vectors {
		multiply(vector, float32(math.Sqrt(square/now)))
	}
}

func multiply(vector []float32, factor float32) {
	for i := range vector {
		vector[i] *= factor
	}
}
