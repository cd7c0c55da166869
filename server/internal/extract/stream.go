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

// Video is Pairs for a whole file, sampled rate times a second.
func Video(ctx context.Context, ex Extractor, spec feature.Spec, path string, rate float64) iter.Seq2[feature.Sample, error] {
	sampling := timeline.Sampling{Rate: rate, Motion: spec.Streams.HasMotion()}
	return Pairs(ctx, ex, spec, media.Pairs(ctx, path, sampling, spec.FrameSide()))
}

// Pairs yields the sample of each pair in order, while later pairs are decoded
// and extracted. It ends at the first error.
func Pairs(ctx context.Context, ex Extractor, spec feature.Spec, pairs iter.Seq2[media.Pair, error]) iter.Seq2[feature.Sample, error] {
	return func(yield func(feature.Sample, error) bool) {
		schedule := feature.NewSchedule(spec)
		for p, err := range extractDue(ctx, ex, spec, pairs, schedule.Due) {
			if err != nil {
				yield(feature.Sample{}, err)
				return
			}
			if !yield(feature.Sample{Time: p.Time, Vector: schedule.Hold(p.due, p.values)}, nil) {
				return
			}
		}
	}
}

// Spans returns the samples of each span of a file, from one decoding pass, and
// how many different samples that took. Each span has a schedule of its own, so
// its vectors do not depend on which other spans are read with it.
func Spans(ctx context.Context, ex Extractor, spec feature.Spec, path string, rate float64, spans []timeline.Span) (samples [][]feature.Sample, count int, err error) {
	sampling := timeline.Sampling{Rate: rate, Spans: spans, Motion: spec.Streams.HasMotion()}
	// Requests run ahead of results, so each side follows its own copy of a span's schedule.
	requested, received := make([]*feature.Schedule, len(spans)), make([]*feature.Schedule, len(spans))
	for i := range spans {
		requested[i], received[i] = feature.NewSchedule(spec), feature.NewSchedule(spec)
	}
	dueInAny := func(time float64) (due feature.Streams) {
		for i, span := range spans {
			if sampling.Belongs(span, time) {
				due = due.Union(requested[i].Due(time))
			}
		}
		return due
	}
	samples = make([][]feature.Sample, len(spans))
	for p, err := range extractDue(ctx, ex, spec, media.Pairs(ctx, path, sampling, spec.FrameSide()), dueInAny) {
		if err != nil {
			return nil, count, err
		}
		count++
		for i, span := range spans {
			if sampling.Belongs(span, p.Time) {
				due := received[i].Due(p.Time)
				vector := received[i].Hold(due, spec.Only(p.due).Slice(p.values, due))
				samples[i] = append(samples[i], feature.Sample{Time: p.Time, Vector: vector})
			}
		}
	}
	return samples, count, nil
}

// partial is a pair with the values of the streams that were due for it.
type partial struct {
	media.Pair
	due    feature.Streams
	values []float32
}

// extractDue yields each pair with the streams that due names for its time. It calls due in the pairs' order.
func extractDue(ctx context.Context, ex Extractor, spec feature.Spec, pairs iter.Seq2[media.Pair, error], due func(time float64) feature.Streams) iter.Seq2[partial, error] {
	jobs := func(yield func(partial, error) bool) {
		for pair, err := range pairs {
			if !yield(partial{Pair: pair, due: due(pair.Time)}, err) {
				return
			}
		}
	}
	return ordered.Map(ctx, jobs, ahead, func(ctx context.Context, p partial) (partial, error) {
		if p.due == "" {
			return p, nil
		}
		request := &wire.Request{Spec: spec.Only(p.due), Raw: true, First: p.First}
		if p.due.HasMotion() {
			request.Gap, request.Second = p.Gap, p.Second
		}
		result, err := ex.Extract(ctx, request)
		if err == nil {
			p.values = result.Vector
		}
		return p, err
	})
}
