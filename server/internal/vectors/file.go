package vectors

import (
	"context"
	"iter"
	"math"

	"egolens/server/internal/extract"
	"egolens/server/internal/media"
	"egolens/server/internal/metadata"
	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// Video yields the samples of a whole video in order, in memory that does not
// grow with its length. It ends at the first error.
func (s *Source) Video(ctx context.Context, spec feature.Spec, path string, rate float64) iter.Seq2[feature.Sample, error] {
	return func(yield func(feature.Sample, error) bool) {
		o := origin{Content: s.content(ctx, path), Spec: spec, Rate: rate}
		if s.replay(o, yield) {
			return
		}
		draft := s.create(o)
		defer draft.Close()
		sampling := timeline.Sampling{Rate: rate, Motion: spec.Streams.HasMotion()}
		for sample, err := range extract.Video(ctx, s.extractor, spec, path, sampling) {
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
	sampling := timeline.Sampling{Rate: rate, Motion: spec.Streams.HasMotion()}
	stretches := make([][]feature.Sample, len(spans))
	var missing []int
	for i, span := range spans {
		if stretches[i] = s.recall(origin{Content: content, Spec: spec, Rate: rate, Span: span}); stretches[i] != nil {
			continue
		}
		if span == nil {
			span = &timeline.Span{End: math.Inf(1)}
		}
		missing, sampling.Spans = append(missing, i), append(sampling.Spans, *span)
	}
	if len(missing) == 0 {
		return stretches, nil
	}
	for sample, err := range extract.Video(ctx, s.extractor, spec, path, sampling) {
		if err != nil {
			return nil, err
		}
		s.extracted.Add(1)
		for k, span := range sampling.Spans {
			if sampling.Belongs(span, sample.Time) {
				stretches[missing[k]] = append(stretches[missing[k]], sample)
			}
		}
	}
	for _, i := range missing {
		if len(stretches[i]) > 0 {
			s.remember(origin{Content: content, Spec: spec, Rate: rate, Span: spans[i]}, stretches[i]...)
		}
	}
	return stretches, nil
}

// Photo returns the vector of a photo.
func (s *Source) Photo(ctx context.Context, spec feature.Spec, path string) ([]float32, error) {
	o := origin{Content: s.content(ctx, path), Spec: spec}
	o.Turn, _ = metadata.Turn(path)
	if samples := s.recall(o); samples != nil {
		return samples[0].Vector, nil
	}
	s.decoders <- struct{}{}
	picture, err := media.Photo(ctx, path)
	<-s.decoders
	if err != nil {
		return nil, err
	}
	vector, err := extract.Picture(ctx, s.extractor, spec, picture)
	if err != nil {
		return nil, err
	}
	s.extracted.Add(1)
	s.remember(o, feature.Sample{Vector: vector})
	return vector, nil
}
