// Package samples turns pairs of frames into vectors, with the extractor's help.
package samples

import (
	"context"
	"iter"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/schedule"
	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/project"
)

// readAhead is how many samples of a file may await their vectors.
const readAhead = 8

// Sample is a pair of frames and, once it is extracted, its vector.
type Sample struct {
	project.Pair
	Spec   feature.Spec
	Vector []float32
}

// Feature returns the sample as a model takes it.
func (s Sample) Feature() feature.Sample { return feature.Sample{Time: s.Time, Vector: s.Vector} }

// Request asks for the sample's vector.
func (s Sample) Request(spec feature.Spec) wire.Request {
	request := wire.Request{Spec: spec, Half: true, First: s.First}
	if spec.Streams.HasMotion() && s.Gap <= timeline.MaxGap {
		request.Gap, request.Second = s.Gap, s.Second
	}
	return request
}

// Live is a camera's sample. It has no vector if the extractor had no time for it.
type Live struct {
	Sample
	// Settled is closed when the sample changes no more.
	Settled chan struct{}
}

// Extract yields each pair with its vector, in order, and loses none. An error comes in its sample's place.
func Extract(ctx context.Context, l *link.Link, spec feature.Spec, pairs iter.Seq2[project.Pair, error]) iter.Seq2[Sample, error] {
	var nothingKnown *Memo
	return Complete(ctx, l, spec, false, nil, nothingKnown.Fill(pairs))
}

// Complete is Extract for samples of which some have their vectors already.
// crowded says that the page shares its network with a class. ready, unless nil, is called as each
// sample's values come, which may be out of order and from any goroutine.
func Complete(ctx context.Context, l *link.Link, spec feature.Spec, crowded bool, ready func(), samples iter.Seq2[Sample, error]) iter.Seq2[Sample, error] {
	extraction := schedule.Extraction[Sample]{
		Spec: spec, Ahead: readAhead,
		Time: func(sample Sample) float64 { return sample.Time },
		First: func(sample Sample) []byte {
			if sample.Spec == spec {
				return nil // it needs no pass, and its vector may hold an earlier frame's appearance
			}
			return sample.First
		},
		Compute: func(ctx context.Context, sample Sample, due feature.Spec) ([]float32, error) {
			if ready != nil {
				defer ready()
			}
			if sample.Spec == spec {
				return spec.Slice(sample.Vector, due.Streams), nil
			}
			request := sample.Request(due)
			request.Compact = crowded && wire.BearsCompacting(spec)
			result, err := l.Extract(ctx, request)
			if err != nil {
				return nil, err
			}
			return result.Vector, nil
		},
	}
	return func(yield func(Sample, error) bool) {
		for result, err := range extraction.Series(ctx, samples) {
			if result.Frames.Spec == spec {
				result.Vector = result.Frames.Vector // it holds earlier values already, by the schedule that made it
			}
			if !yield(Sample{result.Frames.Pair, spec, result.Vector}, err) {
				return
			}
		}
	}
}
