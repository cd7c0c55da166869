package vectors

import (
	"context"
	"iter"
	"math"

	"egolens/server/internal/extract"
	"egolens/server/internal/media"
	"egolens/server/internal/media/metadata"
	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// Video yields the samples of a whole video in order, in memory that does not
// grow with its length. It ends at the first error.
func (s *Source) Video(ctx context.Context, spec feature.Spec, path string, rate float64) iter.Seq2[feature.Sample, error] {
	return func(yield func(feature.Sample, error) bool) {
		o := origin{Content: s.content(ctx, path), Spec: spec, Rate: rate}
		if s.readCache(o, yield) {
			return
		}
		draft := s.create(o)
		defer draft.Close()
		for sample, err := range extract.Video(ctx, s.extractor, spec, path, rate) {
			if err == nil {
				s.extracted.Add(1)
				draft.Add(sample)
			}
			if !yield(sample, err) || err != nil {
				return
			}
		}
		draft.Commit()
	}
}

// Stretches returns the samples of each stretch of a video; a nil span is all of
// it. Each is cached by itself, and those that are not share one decoding pass.
func (s *Source) Stretches(ctx context.Context, spec feature.Spec, path string, rate float64, spans []*timeline.Span) ([][]feature.Sample, error) {
	content := s.content(ctx, path)
	stretches := make([][]feature.Sample, len(spans))
	var missing []int
	var missingSpans []timeline.Span
	for i, span := range spans {
		if stretches[i] = s.load(origin{Content: content, Spec: spec, Rate: rate, Span: span}); stretches[i] != nil {
			continue
		}
		if span == nil {
			span = &timeline.Span{End: math.Inf(1)}
		}
		missing, missingSpans = append(missing, i), append(missingSpans, *span)
	}
	if len(missing) == 0 {
		return stretches, nil
	}
	extracted, count, err := extract.Spans(ctx, s.extractor, spec, path, rate, missingSpans)
	s.extracted.Add(int64(count))
	if err != nil {
		return nil, err
	}
	for k, i := range missing {
		if stretches[i] = extracted[k]; len(stretches[i]) > 0 {
			s.store(origin{Content: content, Spec: spec, Rate: rate, Span: spans[i]}, stretches[i]...)
		}
	}
	return stretches, nil
}

// Photo returns the vector of a photo.
func (s *Source) Photo(ctx context.Context, spec feature.Spec, path string) ([]float32, error) {
	o := origin{Content: s.content(ctx, path), Spec: spec}
	o.Turn, _ = metadata.Turn(path)
	if samples := s.load(o); samples != nil {
		return samples[0].Vector, nil
	}
	s.decoders <- struct{}{}
	picture, err := media.Photo(ctx, path, spec.FrameSide())
	<-s.decoders
	if err != nil {
		return nil, err
	}
	vector, err := extract.Picture(ctx, s.extractor, spec, picture)
	if err != nil {
		return nil, err
	}
	s.extracted.Add(1)
	s.store(o, feature.Sample{Vector: vector})
	return vector, nil
}
