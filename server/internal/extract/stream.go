package extract

import (
	"context"
	"iter"

	"egolens/server/internal/media"
	"egolens/shared/feature"
	"egolens/shared/ordered"
	"egolens/shared/timeline"
	"egolens/shared/wire"
)

// ahead is how many samples decoding may run ahead of the caller. It fills a
// GPU's batch, and bounds memory whatever a video's length.
const ahead = 32

// Video is Pairs for the samples of a file.
func Video(ctx context.Context, ex Extractor, spec feature.Spec, path string, sampling timeline.Sampling) iter.Seq2[feature.Sample, error] {
	return Pairs(ctx, ex, spec, media.Pairs(ctx, path, sampling))
}

// Pairs yields the sample of each pair in order, or an error in its place, while
// later pairs are decoded and extracted.
func Pairs(ctx context.Context, ex Extractor, spec feature.Spec, pairs iter.Seq2[media.Pair, error]) iter.Seq2[feature.Sample, error] {
	return ordered.Map(ctx, pairs, ahead, func(ctx context.Context, pair media.Pair) (feature.Sample, error) {
		result, err := ex.Extract(ctx, &wire.Request{Spec: spec, Raw: true, Gap: pair.Gap, First: pair.First, Second: pair.Second})
		if err != nil {
			return feature.Sample{}, err
		}
		return feature.Sample{Time: pair.Time, Vector: result.Vector}, nil
	})
}
