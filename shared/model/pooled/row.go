// Package pooled turns the samples of a clip, a window or a photo into the one
// row of numbers that a classifier reads, by a recipe's pooling and scaling.
package pooled

import (
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

// The indexes of the streams, in every array that has an element for each.
const (
	Appearance = iota
	Motion
)

// Streams names the stream at each index.
var Streams = [2]feature.Streams{Appearance: feature.Appearance, Motion: feature.Motion}

// Has reports whether streams includes the stream at index s.
func Has(streams feature.Streams, s int) bool {
	return streams == feature.Both || streams == Streams[s]
}

// Row is a clip, a window or a photo, pooled and scaled.
type Row struct {
	Span timeline.Span
	// Vectors holds, for each stream, the pooling's parts one after another. It
	// is nil for a stream that the row lacks.
	Vectors [2][]float32
	// Picture is the direction of the samples' mean appearance, which can be
	// compared with a phrase's vector. Only a recipe for words sets it.
	Picture []float32
	// Sketches are for comparing rows with each other. Only Sketched sets them.
	Sketches [2][]float32
}

// Len is the length of stream s in a recipe's rows, or 0 if they lack it.
func Len(r recipes.Recipe, s int) int {
	if !Has(r.Spec.Streams, s) {
		return 0
	}
	return len(r.Pooling.Parts()) * r.Spec.Network(Streams[s]).Len()
}

// New pools and scales samples that passed the recipe's Check.
func New(r recipes.Recipe, samples []feature.Sample) *Row {
	row := &Row{Span: r.Span(samples)}
	series, at := make([][]float32, len(samples)), 0
	for s := range row.Vectors {
		if !Has(r.Spec.Streams, s) || at == len(samples[0].Vector) {
			continue
		}
		n := r.Spec.Network(Streams[s]).Len()
		for t, sample := range samples {
			series[t] = sample.Vector[at : at+n]
		}
		row.Vectors[s] = slices.Concat(r.Pooling.Pool(series)...)
		at += n
	}
	scale(r, row.Vectors)
	if r.Classifier == recipes.Words {
		row.Picture = make([]float32, feature.Words.Len())
		for _, sample := range samples {
			vec.AddScaled(row.Picture, 1, sample.Vector[:len(row.Picture)])
		}
		vec.Normalise(1, row.Picture)
	}
	return row
}

func scale(r recipes.Recipe, vectors [2][]float32) {
	share := 1 / float64(r.Spec.Streams.Count())
	switch {
	case r.Scaling == recipes.Unscaled:
	case r.Scaling == recipes.Joined && vectors[Appearance] != nil && vectors[Motion] != nil:
		vec.Normalise(1, vectors[:]...)
	case r.Scaling == recipes.Root:
		for s, vector := range vectors {
			if vector == nil {
				continue
			}
			for i, value := range vector {
				if value < 0 {
					vector[i] = -float32(math.Sqrt(float64(-value)))
				} else {
					vector[i] = float32(math.Sqrt(float64(value)))
				}
			}
			for part := range slices.Chunk(vector, r.Spec.Network(Streams[s]).Len()) {
				vec.Normalise(share*float64(len(part))/float64(len(vector)), part)
			}
		}
	default:
		vec.Normalise(share, vectors[Appearance])
		vec.Normalise(share, vectors[Motion])
	}
}
