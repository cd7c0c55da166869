package model

import (
	"errors"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
)

const (
	// stepsPerWindow is how often a recording is scored while a window passes.
	stepsPerWindow = 4
	// maxWholeSamples bounds the samples that are kept to score a short
	// recording as one clip.
	maxWholeSamples = 1200
)

// Recording cuts a video, or a series of photos, into episodes. It takes a few
// samples at a time, and its memory grows only with the episodes.
type Recording struct {
	model    *Model
	view     View
	smoother *timeline.Smoother
	slide    timeline.Slide
	first    feature.Sample
	latest   float64 // the last sample's time
	due      float64 // the time from which a sample ends the next window to score
	unscored bool    // whether the last sample is in no scored window
	// waiting holds the windows that the present call has yet to score.
	waiting [][]feature.Sample

	// whole holds every sample, until there are too many for one clip.
	whole   []feature.Sample
	summary *timeline.Moment
}

// Recording returns an empty recording.
func (m *Model) Recording(v View) *Recording {
	return &Recording{model: m, view: v, slide: m.slide(), smoother: timeline.NewSmoother(m.Activities, m.Recipe.Smoothing)}
}

// Add takes the next samples in time. Each photo is one of an Episode's
// moments. The windows that one call completes are scored on all cores.
func (r *Recording) Add(samples ...feature.Sample) error {
	for _, sample := range samples {
		if err := r.add(sample); err != nil {
			return err
		}
	}
	return r.score()
}

func (r *Recording) add(sample feature.Sample) error {
	recipe, starting := r.model.Recipe, r.first.Vector == nil
	if starting {
		r.first, r.latest = sample, sample.Time
	}
	if err := recipe.check([]feature.Sample{{Time: r.latest, Vector: r.first.Vector}, sample}); err != nil {
		return err
	}
	r.latest = sample.Time
	if recipe.isPhoto(sample) {
		if starting && !recipe.ForPhotos() {
			r.smoother = timeline.NewSmoother(r.model.Activities, FastPhotos().Smoothing)
		}
		r.waiting = append(r.waiting, []feature.Sample{sample})
		return nil
	}

	// A clip much longer than those taught is better judged by its windows.
	if (starting || r.whole != nil) && len(r.whole) < maxWholeSamples && sample.Time-r.first.Time <= 2*r.model.longest {
		r.whole = append(r.whole, sample)
	} else {
		r.whole = nil
	}
	step := 1 / recipe.Rate
	if !r.slide.Follows(sample.Time) {
		r.endWindow()
		r.due = sample.Time + r.slide.Length - 1.5*step
	}
	r.slide.Add(sample)
	if r.unscored = true; sample.Time >= r.due {
		r.due = sample.Time + math.Max(r.slide.Length/stepsPerWindow-step/2, 0)
		r.endWindow()
	}
	return nil
}

// endWindow has the window scored, if it has a new sample.
func (r *Recording) endWindow() {
	if r.unscored {
		r.waiting, r.unscored = append(r.waiting, slices.Clone(r.slide.Samples())), false
	}
}

func (r *Recording) score() error {
	moments, err := r.model.ask(r.model.windows, r.view, r.waiting...)
	if r.waiting = nil; err != nil {
		return err
	}
	for _, moment := range moments {
		r.smoother.Add(moment)
	}
	return nil
}

// Finish scores what is left after the last sample.
func (r *Recording) Finish() error {
	if r.first.Vector == nil {
		return errors.New("the recording has no samples; give one of at least one frame")
	}
	if r.whole != nil {
		summary, err := r.model.Classify(r.whole, r.view)
		if err != nil {
			return err
		}
		r.summary, r.whole = &summary, nil
	}
	r.endWindow()
	return r.score()
}

// Episodes returns the best cut so far. Until Finish, the last may change.
//
// A window that holds the end of one activity and the start of the next fits
// neither. So "none of these" between two, for less than a window, is shared
// out between them.
func (r *Recording) Episodes() []timeline.Episode {
	episodes := r.smoother.Episodes()
	kept := episodes[:0]
	for i, e := range episodes {
		if i > 0 && i+1 < len(episodes) && e.Label == "" && e.End-e.Start < r.slide.Length && !r.model.Recipe.isPhoto(r.first) {
			before, after := &kept[len(kept)-1], &episodes[i+1]
			if before.End == e.Start && e.End == after.Start && before.Label != after.Label {
				before.End, before.Last = (e.Start+e.End)/2, (e.First+e.Last)/2
				after.Start, after.First = before.End, before.Last+1
				continue
			}
		}
		kept = append(kept, e)
	}
	return kept
}

// Summary returns the one answer for the whole recording. Once it is finished,
// that is what Classify gives, unless it lasts more than twice as long as any
// clip taught; otherwise it is the blend of its windows.
func (r *Recording) Summary() timeline.Moment {
	if r.summary != nil {
		return *r.summary
	}
	return r.smoother.Summary()
}
