package experiment

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"egolens/server/internal/media"
	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/report"
	"egolens/server/internal/research/vectors"
	"egolens/shared/eval"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/temporal"
	"egolens/shared/model/train"
	"egolens/shared/ordered"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// maxTimelineBytes is the most memory that the vectors of whole videos may take.
const maxTimelineBytes = 4e9

// TrainAlongTime returns a model of whole videos.
func (x Experiment) TrainAlongTime(ctx context.Context, recipe recipes.Recipe, videos []dataset.Video) (*model.Model, error) {
	recordings, err := x.loadVideos(ctx, recipe, videos)
	if err != nil {
		return nil, err
	}
	return train.AlongTime(ctx, recipe, recordings, nil)
}

// EvaluateAlongTime has each fold's model cut the videos that it did not see, as
// classify would. The folds index the videos. It leaves the names to the caller.
func (x Experiment) EvaluateAlongTime(ctx context.Context, recipe recipes.Recipe, videos []dataset.Video, folds []eval.Fold) (report.Timeline, error) {
	e := report.Timeline{Folds: len(folds), Recipe: recipe, Warnings: append([]string{}, x.Data.Warnings...)}
	recordings, err := x.loadVideos(ctx, recipe, videos)
	if err != nil {
		return e, err
	}
	var done atomic.Int64
	defer x.TrackFolds(func() int64 { return int64(len(folds)) }, done.Load)()
	e.Recordings = make([]report.Recording, len(videos))
	for _, fold := range folds {
		var taught []*temporal.Recording
		for _, i := range fold.Train {
			taught = append(taught, recordings[i])
		}
		m, err := train.AlongTime(ctx, recipe, taught, nil)
		if err != nil {
			return e, fmt.Errorf("without %s: %w", videos[fold.Test[0]].Group, err)
		}
		for _, i := range fold.Test {
			if e.Recordings[i], err = x.cut(ctx, m, videos[i], &e.Segmentation); err != nil {
				return e, err
			}
		}
		done.Add(1)
	}
	return e, nil
}

func (x Experiment) loadVideos(ctx context.Context, recipe recipes.Recipe, videos []dataset.Video) ([]*temporal.Recording, error) {
	var samples int64
	for _, v := range videos {
		samples += vectors.ExpectedSamples(ctx, v.Path, nil, recipe.Rate)
	}
	if bytes := 4 * float64(samples) * float64(recipe.Spec.Len()); bytes > maxTimelineBytes {
		return nil, fmt.Errorf("the videos' vectors would take %.1f GB of memory, and the limit is %g GB; give --rate %.2g or less, or fewer videos",
			bytes/1e9, maxTimelineBytes/1e9, 0.9*recipe.Rate*maxTimelineBytes/bytes)
	}
	defer x.TrackSamples(func() int64 { return samples })()
	var recordings []*temporal.Recording
	for recording, err := range ordered.Slice(ctx, videos, vectors.VideosAtOnce(), func(ctx context.Context, v dataset.Video) (*temporal.Recording, error) {
		var all []feature.Sample
		for sample, err := range x.Source.Video(ctx, recipe.Spec, v.Path, recipe.Rate) {
			if err != nil {
				return nil, err
			}
			all = append(all, sample)
		}
		return temporal.NewRecording(recipe, v.Group, all, v.Stretches)
	}) {
		if vectors.Fatal(err) {
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", videos[len(recordings)].Where, err)
		}
		recordings = append(recordings, recording)
	}
	return recordings, nil
}

// cut scores a model's episodes of one video frame by frame, and adds them to the total.
func (x Experiment) cut(ctx context.Context, m *model.Model, v dataset.Video, total *eval.Segmentation) (r report.Recording, _ error) {
	info, err := media.Probe(ctx, v.Path)
	if err != nil {
		return r, err
	}
	scorer := m.Recording(model.View{})
	for sample, err := range x.Source.Video(ctx, m.Recipe.Spec, v.Path, m.Recipe.Rate) {
		if err == nil {
			err = scorer.Add(sample)
		}
		if err != nil {
			return r, err
		}
	}
	if err := scorer.Finish(); err != nil {
		return r, err
	}
	var answer []timeline.Stretch
	for _, episode := range timeline.Played(scorer.Episodes(), timeline.Span{End: info.Duration}) {
		answer = append(answer, timeline.Stretch{Span: episode.Span, Label: episode.Label})
	}

	frames := framesOf(info)
	truth, answered := frames.labels(v.Stretches), frames.labels(answer)
	r = report.Recording{Path: v.Path, Group: v.Group, Duration: info.Duration, Truth: frames.stretches(truth), Answer: frames.stretches(answered)}
	r.Add(truth, answered)
	total.Add(truth, answered)
	return r, nil
}

// frames is a video as equal frames.
type frames struct {
	count  int
	length float64 // of each, in seconds
}

func framesOf(info media.Info) frames {
	const leastRate, mostRate = 1, 120 // a file may claim any rate
	count := max(int(math.Round(info.Duration*min(max(info.FrameRate, leastRate), mostRate))), 1)
	return frames{count, info.Duration / float64(count)}
}

// labels returns the label at the middle of each frame.
func (f frames) labels(stretches []timeline.Stretch) []string {
	middles, labels := make([]float64, f.count), make([]string, f.count)
	for i := range middles {
		middles[i] = (float64(i) + 0.5) * f.length
	}
	for i, label := range timeline.LabelsAt(stretches, middles) {
		if label != nil {
			labels[i] = *label
		}
	}
	return labels
}

// stretches joins the frames' labels, and leaves out those of no activity.
func (f frames) stretches(labels []string) []timeline.Stretch {
	stretches := []timeline.Stretch{}
	for i, label := range labels {
		if i == 0 || label != labels[i-1] {
			stretches = append(stretches, timeline.Stretch{Span: timeline.Span{Start: float64(i) * f.length}, Label: label})
		}
		stretches[len(stretches)-1].End = float64(i+1) * f.length
	}
	return slices.DeleteFunc(stretches, func(s timeline.Stretch) bool { return s.Label == "" })
}
