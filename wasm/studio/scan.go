package studio

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"egolens/shared/timeline"
)

// scan shows a review and finds its episodes. Without a model it only shows it.
func (s *Studio) scan(ctx context.Context, r *review, skipped skips) (skips, error) {
	err := s.runJob(ctx, "Reading "+r.Name, func(ctx context.Context, j *job) (err error) {
		var video Video
		if r.isVideo() {
			if video, err = s.browser.OpenVideo(ctx, r.files[0].File); err != nil {
				return err
			}
			defer video.Close()
		} else if err := s.putInOrder(ctx, r); err != nil {
			return err
		}
		if err := s.trained(ctx); err != nil {
			return err
		}
		var with scoring
		if err := s.change(ctx, func() error {
			_ = s.closeReview(none{})
			if video != nil {
				_, r.Duration = video.Times()
			}
			with, s.desk.review = s.desk.scoring(), r
			r.cancel, r.scannedWith, r.Label, r.Scanned = j.cancel, with, nil, 0
			r.show(nil, nil)
			return nil
		}); err != nil || with.model == nil {
			return err
		}

		spec, pairs := with.model.Recipe.PhotoSpec(), s.photoPairs(ctx, r.files, skipped.add)
		if video != nil {
			spec = with.model.Recipe.Spec
			pairs = videoPairs(ctx, video, timeline.Sampling{Rate: with.model.Recipe.VideoRate(), Motion: spec.Streams.HasMotion()})
		} else {
			with.view.Streams = "" // a photo has no motion to choose
		}
		return s.score(ctx, j, r, with, s.extract(ctx, spec, pairs))
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", r.Name, unnamed(err, r.Name))
	}
	return skipped, err
}

func (s *Studio) score(ctx context.Context, j *job, r *review, with scoring, samples iter.Seq2[sample, error]) error {
	recording := with.model.Recording(with.view)
	var photos []float64 // the index of each photo that could be read
	for sample, err := range samples {
		if err != nil {
			return err
		}
		vector := sample.vector()
		if !r.isVideo() {
			photos, vector.Time = append(photos, sample.Time), r.seconds[int(sample.Time)]
		}
		if err := recording.Add(vector); err != nil {
			return err
		}
		if j.due() {
			s.update(ctx, func() {
				r.Scanned, j.Progress = sample.Time, sample.Time/max(r.Duration, 1)
				r.show(recording.Episodes(), photos)
			})
		}
	}
	if !r.isVideo() && len(photos) == 0 {
		return errors.New("no photo could be read; copy them from the camera again")
	}
	if err := recording.Finish(); err != nil {
		return err
	}
	s.update(ctx, func() {
		r.Scanned, r.Label = r.Duration, nullable(recording.Summary().Label())
		r.show(recording.Episodes(), photos)
	})
	return nil
}

func (r *review) show(found []timeline.Episode, photos []float64) {
	if photos != nil {
		found = r.byPhoto(found, photos)
	}
	r.found, r.Episodes = found, make([]episode, len(found))
	for i, e := range found {
		r.Episodes[i] = episode{e.Span, nullable(e.Label), e.Confidence}
	}
}
