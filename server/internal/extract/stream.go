package extract

import (
	"context"
	"iter"
	"sync"

	"egolens/server/internal/media"
	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/shared/wire"
)

// ahead is how many samples decoding may run ahead of the caller. It fills a
// GPU's batch, and bounds memory whatever a video's length.
const ahead = 32

// Video yields the samples of a video in order. It ends at the first error.
func Video(ctx context.Context, ex Extractor, spec feature.Spec, path string, sampling timeline.Sampling) iter.Seq2[feature.Sample, error] {
	return Pairs(ctx, ex, spec, media.Pairs(ctx, path, sampling))
}

// Pairs yields the sample of each pair in order, while later pairs are decoded
// and extracted. It ends at the first error.
func Pairs(ctx context.Context, ex Extractor, spec feature.Spec, pairs iter.Seq2[media.Pair, error]) iter.Seq2[feature.Sample, error] {
	type outcome struct {
		sample feature.Sample
		err    error
	}
	extract := func(ctx context.Context, pair media.Pair) outcome {
		result, err := ex.Extract(ctx, &wire.Request{Spec: spec, Raw: true, Gap: pair.Gap, First: pair.First, Second: pair.Second})
		if err != nil {
			return outcome{err: err}
		}
		return outcome{sample: feature.Sample{Time: pair.Time, Vector: result.Vector}}
	}

	return func(yield func(feature.Sample, error) bool) {
		var group sync.WaitGroup
		defer group.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		promises := make(chan chan outcome, ahead)
		group.Go(func() {
			defer close(promises)
			for pair, err := range pairs {
				promise := make(chan outcome, 1)
				select {
				case promises <- promise:
				case <-ctx.Done():
					return
				}
				if err != nil {
					promise <- outcome{err: err}
					return
				}
				group.Go(func() { promise <- extract(ctx, pair) })
			}
		})
		for promise := range promises {
			if next := <-promise; !yield(next.sample, next.err) || next.err != nil {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(feature.Sample{}, err)
		}
	}
}
