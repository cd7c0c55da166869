package studio

import (
	"context"
	"iter"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/project"
)

// readAhead is how many samples of a file may await their vectors.
const readAhead = 8

// sample is a pair of frames and, once it is extracted, its vector.
type sample struct {
	project.Pair
	spec   feature.Spec
	values []float32
}

func (s sample) vector() feature.Sample { return feature.Sample{Time: s.Time, Vector: s.values} }

func (s sample) request(spec feature.Spec) wire.Request {
	request := wire.Request{Spec: spec, Half: true, First: s.First}
	if spec.Streams.HasMotion() && s.Gap <= timeline.MaxGap {
		request.Gap, request.Second = s.Gap, s.Second
	}
	return request
}

// extract yields each pair with its vector, in order, and loses none. It ends at the first error.
func (s *Studio) extract(ctx context.Context, spec feature.Spec, pairs iter.Seq2[project.Pair, error]) iter.Seq2[sample, error] {
	return s.complete(ctx, spec, func(yield func(sample, error) bool) {
		for pair, err := range pairs {
			if !yield(sample{Pair: pair}, err) {
				return
			}
		}
	})
}

// complete is extract for samples of which some have their vectors already.
func (s *Studio) complete(ctx context.Context, spec feature.Spec, samples iter.Seq2[sample, error]) iter.Seq2[sample, error] {
	type outcome struct {
		sample
		err error
	}
	return func(yield func(sample, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var queue []chan outcome
		pass := func() bool {
			o := <-queue[0]
			queue = slices.Delete(queue, 0, 1)
			return yield(o.sample, o.err) && o.err == nil
		}
		for next, err := range samples {
			done := make(chan outcome, 1)
			queue = append(queue, done)
			if err != nil {
				done <- outcome{err: err}
				break
			}
			go func() {
				err := s.fetch(ctx, spec, &next)
				done <- outcome{next, err}
			}()
			if len(queue) == readAhead && !pass() {
				return
			}
		}
		for len(queue) > 0 {
			if !pass() {
				return
			}
		}
	}
}

func (s *Studio) fetch(ctx context.Context, spec feature.Spec, sample *sample) error {
	if sample.spec == spec {
		return nil
	}
	result, err := s.link.Extract(ctx, sample.request(spec))
	if err == nil {
		sample.spec, sample.values = spec, result.Vector
	}
	return err
}
