package review

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/wasm/job"
	"egolens/wasm/media"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/samples"
)

// scan opens a review afresh and finds its episodes. Without a model it only shows it.
func (rv *Reviewer) scan(ctx context.Context, r review, skipped media.Skips) (outcome.Report, error) {
	err := rv.Jobs.Run(ctx, "reading "+r.name, func(ctx context.Context, j *job.Job) error {
		r.job, r.scanned, r.label, r.episodes = j, 0, "", nil
		if err := rv.read(ctx, &r, skipped.Add); err != nil {
			return fmt.Errorf("%s: %w", r.name, media.Unnamed(err, r.name))
		}
		return nil
	})
	return outcome.Report{Skipped: skipped}, err
}

func (rv *Reviewer) read(ctx context.Context, r *review, skip func(media.Picked, error)) (err error) {
	var video media.Video
	if r.kind == Video {
		if video, err = rv.Browser.OpenVideo(ctx, r.files[0].File); err != nil {
			return err
		}
		defer video.Close()
		_, length := video.Times()
		r.shown = timeline.Span{Start: video.Lead(), End: video.Lead() + length}
	} else if err := r.putInOrder(ctx, rv.Browser); err != nil {
		return err
	}
	if err := rv.Trainer.Trained(ctx); err != nil {
		return err
	}
	if err := rv.Monitor.Change(ctx, func() error {
		err := rv.Close(struct{}{})
		r.model, rv.open = rv.Workspace.Model(), r
		if r.model != nil && (r.memo == nil || r.memo.Spec != r.spec()) {
			r.memo = &samples.Memo{Spec: r.spec(), Pause: &rv.Monitor.Pause}
		}
		return err
	}); err != nil || r.model == nil {
		return err
	}
	return rv.score(ctx, r, r.memo.Extract(ctx, rv.Link, func(after float64) iter.Seq2[project.Pair, error] {
		if video == nil {
			return media.PhotoPairs(ctx, rv.Browser, r.files, int(after)+1, skip)
		}
		return r.pairsAfter(ctx, video, after)
	}))
}

// spec is that of the vectors that the review's model takes of its file.
func (r *review) spec() feature.Spec {
	if r.kind == Photos {
		return r.model.Recipe.PhotoSpec()
	}
	return r.model.Recipe.Spec
}

// pairsAfter yields the frames of the video's samples that are later than a time.
func (r *review) pairsAfter(ctx context.Context, video media.Video, time float64) iter.Seq2[project.Pair, error] {
	sampling := timeline.Sampling{Rate: r.model.Recipe.VideoRate(), Motion: r.spec().Streams.HasMotion()}
	if time >= 0 {
		rest := timeline.Span{Start: time + 1/sampling.Rate, End: r.shown.End - r.shown.Start}
		if rest.Start >= rest.End {
			return func(func(project.Pair, error) bool) {}
		}
		sampling.Spans = []timeline.Span{rest}
	}
	return media.VideoPairs(ctx, video, sampling)
}

func (rv *Reviewer) score(ctx context.Context, r *review, extracted iter.Seq2[samples.Sample, error]) error {
	recording := r.scorer()
	var photos []float64 // the index of each photo that could be read
	found := func() []timeline.Episode {
		if r.kind == Photos {
			return r.byPhoto(recording.Episodes(), photos)
		}
		return timeline.Shifted(recording.Episodes(), r.shown.Start)
	}
	for sample, err := range extracted {
		if err != nil {
			return err
		}
		vector := sample.Feature()
		if r.kind == Photos {
			photos, vector.Time = append(photos, sample.Time), r.seconds[int(sample.Time)]
		}
		if err := recording.Add(vector); err != nil {
			return err
		}
		at := r.shown.Start + sample.Time
		r.job.Advance(ctx, at/max(r.shown.End, 1), func() { r.scanned, r.episodes = at, found() })
	}
	if r.kind == Photos && len(photos) == 0 {
		return errors.New("no photo could be read; copy them from the camera again")
	}
	if err := recording.Finish(); err != nil {
		return err
	}
	return rv.Monitor.Change(ctx, func() error {
		if r.scanned, r.label, r.episodes = r.shown.End, recording.Summary().Label(), found(); r.kind == Video {
			r.episodes = timeline.Played(recording.Episodes(), r.shown)
		}
		return nil
	})
}
