package model

import (
	"errors"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/scoring"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// maxWholeSamples bounds the samples that are kept to score a short recording as one clip.
const maxWholeSamples = 1200

// Recording cuts a video, or a series of photos, into episodes. It takes a few
// samples at a time, and its memory grows only with the episodes.
type Recording struct {
	model    *Model
	view     View
	info     scoring.Info
	scorer   scoring.Recording
	smoother *timeline.Smoother
	first    feature.Sample
	latest   float64 // the last sample's time

	// whole holds every sample, until there are too many for one clip.
	whole   []feature.Sample
	summary *timeline.Answer
}

// Recording returns an empty recording.
func (m *Model) Recording(v View) *Recording {
	return &Recording{
		model: m, view: v, info: m.scorer.Info(), scorer: m.scorer.Recording(m.request(v)),
		smoother: timeline.NewSmoother(m.Activities, m.Recipe.Smoothing),
	}
}

// Add takes the next samples in time. Each photo gets one answer, so an Episode's
// First and Last count photos. It pays to add many at once, as they are scored on all cores.
func (r *Recording) Add(samples ...feature.Sample) error {
	for _, sample := range samples {
		if err := r.accept(sample); err != nil {
			return err
		}
	}
	return r.smooth(r.scorer.Add(samples))
}

// accept checks a sample against the earlier ones, and keeps it if Summary may need it.
func (r *Recording) accept(sample feature.Sample) error {
	recipe, starting := r.model.Recipe, r.first.Vector == nil
	if starting {
		r.first, r.latest = sample, sample.Time
	}
	if err := recipe.Check([]feature.Sample{{Time: r.latest, Vector: r.first.Vector}, sample}); err != nil {
		return err
	}
	r.latest = sample.Time
	switch {
	case recipe.IsPhoto(sample):
		if starting && !recipe.ForPhotos() {
			r.smoother = timeline.NewSmoother(r.model.Activities, recipes.FastPhotos().Smoothing)
		}
	case (starting || r.whole != nil) && len(r.whole) < maxWholeSamples && sample.Time-r.first.Time <= 2*r.info.LongestClip:
		r.whole = append(r.whole, sample)
	default:
		r.whole = nil
	}
	return nil
}

func (r *Recording) smooth(settled []scoring.Scores, err error) error {
	if err != nil {
		return err
	}
	for _, scores := range settled {
		r.smoother.Add(r.model.answer(scores, r.view))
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
	return r.smooth(r.scorer.Finish())
}

// Episodes returns the best cut so far. Until Finish, the last may change.
//
// A window that holds the end of one activity and the start of the next fits
// neither. So where "none of these" lies between two activities and lasts less
// than a window, each of the two takes half of it.
func (r *Recording) Episodes() []timeline.Episode {
	episodes := r.smoother.Episodes()
	kept := episodes[:0]
	for i, e := range episodes {
		if i > 0 && i+1 < len(episodes) && e.Label == "" && e.End-e.Start < r.info.Window && !r.model.Recipe.IsPhoto(r.first) {
			before, after := &kept[len(kept)-1], &episodes[i+1]
			if before.End == e.Start && e.End == after.Start && before.Label != after.Label {
				before.End, before.Last = (e.Start+e.End)/2, (e.First+e.Last)/2
				after.Start, after.First = before.End, before.Last+1
				continue
			}
		}
		if e.Top = r.weighed(e.Top, e.Fit); e.Label != "" {
			e.Confidence = r.weighed([]timeline.Guess{{Confidence: e.Confidence}}, e.Fit)[0].Confidence
		}
		kept = append(kept, e)
	}
	return kept
}

// Summary returns the one answer for the whole recording. After Finish, and for
// a video at most twice as long as the longest clip taught, that is what
// Classify gives. Otherwise it is the blend of all the answers so far.
func (r *Recording) Summary() timeline.Answer {
	summary := r.smoother.Summary()
	if r.summary != nil {
		summary = *r.summary
	}
	summary.Top = r.weighed(summary.Top, summary.Fit)
	return summary
}

// weighed multiplies the confidences of a model of words by the fit. Its rivals are real
// alternatives, so even a model of one activity is not sure of everything that it accepts.
func (r *Recording) weighed(top []timeline.Guess, fit float64) []timeline.Guess {
	if !r.model.Recipe.UsesWords() {
		return top
	}
	top = slices.Clone(top)
	for i := range top {
		top[i].Confidence *= fit
	}
	return top
}
