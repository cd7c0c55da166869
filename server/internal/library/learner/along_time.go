package learner

import (
	"context"
	"errors"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/eval"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/temporal"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// maxValues is the most values, in all its samples, that a model along time learns
// from. It bounds the memory that training takes at about 300 MB, and its time.
const maxValues = 64 << 20

// alongTime is what a model along time learns from. Video gets such a model once
// it has time that is labelled diary.NoActivity, and some that has an activity.
type alongTime struct {
	recipe   recipes.Recipe
	excerpts []excerpt
	// recordings has one for each excerpt, once they are loaded.
	recordings []*temporal.Recording
}

// planAlongTime chooses the excerpts. There are none if the takes call for another kind of model.
func planAlongTime(tx store.Tx, kind store.Kind, recipe recipes.Recipe, takes map[string][]take) (alongTime, error) {
	if kind != store.Video || takes[diary.NoActivity] == nil || len(takes) < 2 {
		return alongTime{}, nil
	}
	excerpts, err := excerptsOf(tx, takes)
	budget := int64(maxValues/(recipe.Rate*float64(recipe.Spec.Len()))) * diary.Second
	return alongTime{recipe: recipe, excerpts: limit(excerpts, len(takes), budget)}, err
}

// load reads the excerpts' samples. It leaves none if the labels are too short to hold two classes of them.
func (a *alongTime) load(tx store.Tx) error {
	planned := a.excerpts
	a.excerpts = nil
	for _, e := range planned {
		samples, err := a.samples(tx, e)
		if err != nil {
			return err
		}
		if len(samples) == 0 {
			continue
		}
		recording, err := temporal.NewRecording(a.recipe, e.group(), samples, e.stretches())
		if err != nil {
			return err
		}
		a.excerpts, a.recordings = append(a.excerpts, e), append(a.recordings, recording)
	}
	if !temporal.Learnable(a.recordings) {
		*a = alongTime{}
	}
	return nil
}

func (a *alongTime) samples(tx store.Tx, e excerpt) (all []feature.Sample, err error) {
	err = analysis.Sampling(store.Video, a.recipe).Each(tx, e.recording, e.Span, func(_ store.Moment, samples []feature.Sample) error {
		all = append(all, samples...)
		return nil
	})
	return all, err
}

func (e excerpt) group() string { return e.labels[0].Value.group(e.Start) }

// stretches returns the labels as package temporal takes them.
func (e excerpt) stretches() (stretches []timeline.Stretch) {
	for _, label := range e.labels {
		stretch := timeline.Stretch{Span: timeline.Span{Start: e.recording.Seconds(label.Start), End: e.recording.Seconds(label.End)}}
		if label.Value.activity != diary.NoActivity {
			stretch.Label = label.Value.activity
		}
		stretches = append(stretches, stretch)
	}
	return stretches
}

// score returns the share of the labelled samples that are named rightly when
// their group is held out, or nil if none can be.
func (a *alongTime) score(ctx context.Context, db *store.DB) (*float64, error) {
	var groups []string
	for _, e := range a.excerpts {
		groups = append(groups, e.group())
	}
	var right, all int
	for _, fold := range eval.InLibrary.ByGroup(make([]string, len(groups)), groups) {
		var taught []*temporal.Recording
		for _, i := range fold.Train {
			taught = append(taught, a.recordings[i])
		}
		if !temporal.Learnable(taught) {
			continue
		}
		m, err := train.AlongTime(ctx, a.recipe, taught, nil)
		if err != nil {
			return nil, err
		}
		for _, i := range fold.Test {
			samples, err := store.Read(ctx, db, func(tx store.Tx) ([]feature.Sample, error) { return a.samples(tx, a.excerpts[i]) })
			if err != nil {
				return nil, err
			}
			hits, labelled, err := countRight(m, samples, a.excerpts[i].stretches())
			if err != nil {
				return nil, err
			}
			right, all = right+hits, all+labelled
		}
	}
	if all == 0 {
		return nil, nil
	}
	return new(float64(right) / float64(all)), nil
}

// countRight counts the samples that have a true label, and those of them that a model names rightly.
func countRight(m *model.Model, samples []feature.Sample, truth []timeline.Stretch) (right, labelled int, _ error) {
	if len(samples) == 0 { // deleted meanwhile
		return 0, 0, nil
	}
	scorer := m.Recording(m.View)
	if err := errors.Join(scorer.Add(samples...), scorer.Finish()); err != nil {
		return 0, 0, err
	}
	var middles []float64
	for _, sample := range samples {
		middles = append(middles, sample.Time+0.5/m.Recipe.Rate)
	}
	labels := timeline.LabelsAt(truth, middles)
	for _, episode := range scorer.Episodes() {
		for _, label := range labels[episode.First : episode.Last+1] {
			if label == nil {
				continue
			}
			if labelled++; *label == episode.Label {
				right++
			}
		}
	}
	return right, labelled, nil
}
