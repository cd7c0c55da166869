package extract

import (
	"context"
	"iter"

	"egolens/server/internal/media"
	"egolens/shared/feature"
	"egolens/shared/schedule"
	"egolens/shared/timeline"
	"egolens/shared/wire"
)

// ahead is how many samples decoding may run ahead of the caller. It fills a
// GPU's batch, and bounds memory whatever a video's length.
const ahead = 32

// Video is Pairs for a whole file, sampled rate times a second.
func Video(ctx context.Context, ex Extractor, spec feature.Spec, path string, rate float64) iter.Seq2[feature.Sample, error] {
	sampling := timeline.Sampling{Rate: rate, Motion: spec.Streams.HasMotion()}
	return Pairs(ctx, ex, spec, media.Pairs(ctx, path, sampling, spec.FrameSide()))
}

// Pairs yields the sample of each pair in order, or an error in its place, while
// later pairs are decoded and extracted.
func Pairs(ctx context.Context, ex Extractor, spec feature.Spec, pairs iter.Seq2[media.Pair, error]) iter.Seq2[feature.Sample, error] {
	return func(yield func(feature.Sample, error) bool) {
		for result, err := range extraction(ex, spec).Series(ctx, pairs) {
			if !yield(result.Sample, err) {
				return
			}
		}
	}
}

// Spans returns the samples of each span of a file, from one decoding pass. It
// also counts them; a sample that several spans share counts once.
func Spans(ctx context.Context, ex Extractor, spec feature.Spec, path string, rate float64, spans []timeline.Span) (samples [][]feature.Sample, count int, err error) {
	sampling := timeline.Sampling{Rate: rate, Spans: spans, Motion: spec.Streams.HasMotion()}
	return extraction(ex, spec).Spans(ctx, media.Pairs(ctx, path, sampling, spec.FrameSide()), sampling)
}

func extraction(ex Extractor, spec feature.Spec) schedule.Extraction[media.Pair] {
	return schedule.Extraction[media.Pair]{
		Spec: spec, Ahead: ahead,
		Time:  func(pair media.Pair) float64 { return pair.Time },
		First: func(pair media.Pair) []byte { return pair.First },
		Compute: func(ctx context.Context, pair media.Pair, due feature.Spec) ([]float32, error) {
			request := &wire.Request{Spec: due, Raw: true, First: pair.First}
			if due.Streams.HasMotion() {
				request.Gap, request.Second = pair.Gap, pair.Second
			}
			result, err := ex.Extract(ctx, request)
			if err != nil {
				return nil, err
			}
			return result.Vector, nil
		},
	}
}
