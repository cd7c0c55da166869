package schedule

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/ordered"
	"egolens/shared/timeline"
)

// Extraction makes the vectors of samples, several at once. Frames is the
// caller's type for the frames of one sample.
type Extraction[Frames any] struct {
	Spec feature.Spec
	// Ahead is how many samples may be under way.
	Ahead int
	Time  func(Frames) float64
	// First, unless nil, returns the frame that has the appearance. That is not computed again until the frame changes.
	First func(Frames) []byte
	// Compute returns a vector of the given spec, which has just the streams that are due.
	Compute func(context.Context, Frames, feature.Spec) ([]float32, error)
}

// Result is a sample and the frames that it was made from.
type Result[Frames any] struct {
	feature.Sample
	Frames Frames

	due       feature.Streams // those that Vector has until it is completed
	unchanged bool            // the appearance is due, and is the same as when it last was
}

// Series yields the sample of each item in order, or an error in its place. If
// the spec has rates, an error ends the series, since later samples may lack values.
func (e Extraction[Frames]) Series(ctx context.Context, items iter.Seq2[Frames, error]) iter.Seq2[Result[Frames], error] {
	return func(yield func(Result[Frames], error) bool) {
		s := New(e.Spec)
		for r, err := range e.computeDue(ctx, items, s.Due) {
			if err == nil {
				r.Vector = s.Hold(r.due, r.Vector)
			}
			if !yield(r, err) || err != nil && s.holds() {
				return
			}
		}
	}
}

// Spans returns the samples of each span of a sampling, and the number of items.
// Each span has a schedule of its own, so its vectors do not depend on the other spans.
func (e Extraction[Frames]) Spans(ctx context.Context, items iter.Seq2[Frames, error], sampling timeline.Sampling) (samples [][]feature.Sample, count int, err error) {
	// Requests run ahead of results, so each side follows its own copy of a span's schedule.
	var requested, received []*Schedule
	for range sampling.Spans {
		requested, received = append(requested, New(e.Spec)), append(received, New(e.Spec))
	}
	dueInAnySpan := func(time float64) (due feature.Streams) {
		for i, span := range sampling.Spans {
			if sampling.Belongs(span, time) {
				due = due.Union(requested[i].Due(time))
			}
		}
		return due
	}
	samples = make([][]feature.Sample, len(sampling.Spans))
	for r, err := range e.computeDue(ctx, items, dueInAnySpan) {
		if err != nil {
			return nil, count, err
		}
		count++
		for i, span := range sampling.Spans {
			if sampling.Belongs(span, r.Time) {
				due := received[i].Due(r.Time)
				vector := received[i].Hold(due, e.Spec.Only(r.due).Slice(r.Vector, due))
				samples[i] = append(samples[i], feature.Sample{Time: r.Time, Vector: vector})
			}
		}
	}
	return samples, count, nil
}

// computeDue yields each item with the values of the streams that due names for its time. It calls due in order.
func (e Extraction[Frames]) computeDue(ctx context.Context, items iter.Seq2[Frames, error], due func(time float64) feature.Streams) iter.Seq2[Result[Frames], error] {
	jobs := func(yield func(Result[Frames], error) bool) {
		var last []byte
		for frames, err := range items {
			r := Result[Frames]{Frames: frames}
			if err == nil {
				r.Time = e.Time(frames)
				r.due = due(r.Time)
			}
			if r.due.HasAppearance() && e.First != nil {
				first := e.First(frames)
				r.unchanged, last = len(first) > 0 && bytes.Equal(first, last), first
			}
			if !yield(r, err) {
				return
			}
		}
	}
	return e.repeatUnchanged(ordered.Map(ctx, jobs, e.Ahead, e.compute))
}

// compute gives a result the values that are due, but for an unchanged appearance.
func (e Extraction[Frames]) compute(ctx context.Context, r Result[Frames]) (_ Result[Frames], err error) {
	switch {
	case r.due == "" || r.unchanged && r.due == feature.Appearance:
	case r.unchanged:
		r.Vector, err = e.Compute(ctx, r.Frames, e.Spec.Only(feature.Motion))
	default:
		r.Vector, err = e.Compute(ctx, r.Frames, e.Spec.Only(r.due))
	}
	return r, err
}

// repeatUnchanged gives each unchanged frame the appearance, or the error, of the frame that it repeats.
func (e Extraction[Frames]) repeatUnchanged(results iter.Seq2[Result[Frames], error]) iter.Seq2[Result[Frames], error] {
	return func(yield func(Result[Frames], error) bool) {
		var last []float32
		var lastErr error
		for r, err := range results {
			if r.unchanged {
				r.Vector, err = slices.Concat(last, r.Vector), cmp.Or(err, lastErr)
			} else if r.due.HasAppearance() {
				if lastErr = err; err == nil {
					last = append(last[:0], e.Spec.Only(r.due).Slice(r.Vector, feature.Appearance)...)
				}
			}
			if !yield(r, err) {
				return
			}
		}
	}
}
