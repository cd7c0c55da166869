package propose

import (
	"math"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/vec"
)

// The most events that the background is taken from, and the most moments that
// stand for an event, so that neither takes longer as a Library grows.
const (
	maxBackgroundEvents = 50
	maxEventMoments     = 24
)

// The limits on the resemblance of footage to examples. The EDUB-Seg day chose those
// for photos, EGTEA chose cosineRise, and Weizmann, GTEA and some unrelated clips chose those for video.
// Where a classifier of video tells actions apart by their motion, it is enough that the scene is the same.
var (
	learntLimits      = diary.Limits{Cosine: 0.18}
	learntVideoLimits = diary.Limits{Cosine: 0.18, SameScene: 0.48}
	// A file's prototypes are hashed, which blurs their cosines, and their cohesion is not known.
	importedLimits      = diary.Limits{Cosine: 0.12}
	importedVideoLimits = diary.Limits{Cosine: 0.35, SameScene: 0.6}
	// The vectors of the Library's own recipe are of small pictures, and packed, so two of one scene are less alike.
	importedPackedLimits = diary.Limits{Cosine: 0.35, SameScene: 0.48}
)

// Each prototype is another chance of a match by accident, so the least cosine
// rises with the logarithm of their number, up to a point.
const (
	cosineRise          = 0.06
	maxRisingPrototypes = 9
)

// filter keeps the proposals that resemble their activity's examples. A
// classifier cannot tell that: it only compares the activities with each other.
type filter struct {
	sampling store.Sampling
	// embed turns a moment's samples into a vector of unit length.
	embed      func([]feature.Sample) ([]float32, error)
	limits     diary.Limits
	background []float32
	prototypes map[string][]diary.Prototype
}

// learntFilter compares footage with each take of an activity, and with all of
// them together: a correction may be like no other take, and new footage like
// what the takes have in common. Of a model of words it knows only the activities that are compared.
func learntFilter(tx store.Tx, row store.Model) (*filter, error) {
	f := &filter{sampling: analysis.Appearance, limits: learntLimits, prototypes: map[string][]diary.Prototype{}}
	if row.Kind == store.Video && row.HasFile() {
		f.limits = learntVideoLimits
	}
	f.embed = func(samples []feature.Sample) ([]float32, error) { return diary.Rooted(samples[0].Vector), nil }
	examples, err := row.Examples(tx)
	if err != nil {
		return nil, err
	}
	for activity, takes := range examples {
		if row.Kind == store.Words && !row.Summary.Everyday && !isChecked(row.Summary, activity) {
			continue
		}
		var all [][]float32
		for _, take := range takes {
			vectors, err := f.vectors(tx, take)
			if err != nil {
				return nil, err
			}
			if all = append(all, vectors...); len(vectors) > 0 {
				f.prototypes[activity] = append(f.prototypes[activity], diary.NewPrototype(vectors))
			}
		}
		if len(f.prototypes[activity]) > 1 {
			f.prototypes[activity] = append(f.prototypes[activity], diary.NewPrototype(all))
		}
	}
	_, err = f.setBackground(tx, row)
	return f, err
}

// importedFilter compares footage with the prototypes in a model's file. It is
// nil for a model that does not look at appearance.
func importedFilter(tx store.Tx, row store.Model, m *model.Model) (*filter, error) {
	if m.Prototypes(m.Activities[0]) == nil {
		return nil, nil
	}
	f := &filter{sampling: row.Sampling, embed: m.Sketch, limits: importedLimits, prototypes: map[string][]diary.Prototype{}}
	if row.Sampling == analysis.LearntSampling(store.Video) {
		f.limits = importedPackedLimits
	} else if row.Sampling.Rate > 0 {
		f.limits = importedVideoLimits
	}
	events, err := f.setBackground(tx, row)
	if err != nil {
		return nil, err
	}
	// The file gives only a mean's direction, so it takes the length of an average event's.
	var length float64
	for _, event := range events {
		length += math.Sqrt(float64(vec.Dot(event, event))) / float64(len(events))
	}
	for _, activity := range m.Activities {
		for _, direction := range m.Prototypes(activity) {
			mean := make([]float32, len(direction))
			vec.AddScaled(mean, float32(length), direction)
			f.prototypes[activity] = append(f.prototypes[activity], diary.Prototype{Mean: mean})
		}
	}
	return f, nil
}

// setBackground takes the background from a spread of the events that a model
// proposes for, and returns the mean vector of each.
func (f *filter) setBackground(tx store.Tx, row store.Model) (means [][]float32, err error) {
	events, err := row.Events(tx)
	if err != nil {
		return nil, err
	}
	for _, event := range analysis.Spread(events, maxBackgroundEvents) {
		mean, err := f.mean(tx, store.Recording{ID: event.Value}, event.Span)
		if err != nil {
			return nil, err
		}
		if mean != nil {
			means = append(means, mean)
		}
	}
	if len(means) > 0 {
		f.background = diary.Background(means)
	}
	return means, nil
}

// keep splits the proposals at the ends of events, and returns the parts that
// resemble their activity. It multiplies the confidence of each by its fit.
func (f *filter) keep(tx store.Tx, r store.Recording, proposals diary.Track[diary.Label]) (kept diary.Track[diary.Label], err error) {
	events, err := clearEvents(tx, r)
	if err != nil || f.background == nil {
		return nil, err
	}
	for _, event := range events {
		for _, proposal := range proposals.Within(event.Span) {
			mean, err := f.mean(tx, r, proposal.Span)
			if err != nil {
				return nil, err
			}
			if fit := f.fit(proposal.Value.Activity, mean); fit >= 0.5 {
				proposal.Value.Confidence *= fit
				kept = append(kept, proposal)
			}
		}
	}
	return kept, nil
}

func (f *filter) fit(activity string, mean []float32) (best float64) {
	if mean == nil {
		return 0
	}
	prototypes, limits := f.prototypes[activity], f.limits
	limits.Cosine += cosineRise * math.Log(float64(min(len(prototypes), maxRisingPrototypes)))
	for _, prototype := range prototypes {
		best = max(best, prototype.Fit(mean, f.background, limits))
	}
	return best
}

// mean returns the mean vector of a span's clear moments, or nil if none has a vector.
func (f *filter) mean(tx store.Tx, r store.Recording, span diary.Span) ([]float32, error) {
	moments, err := f.sampling.MomentsIn(tx, r, span)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, moment := range moments {
		if moment.Visibility == diary.Clear {
			ids = append(ids, moment.ID)
		}
	}
	if len(moments) == 0 { // the span lies within one moment
		id, err := store.MomentAt(tx, r.ID, span.Start)
		if err != nil {
			return nil, err
		}
		ids = []int64{id}
	}
	vectors, err := f.vectors(tx, analysis.Spread(ids, maxEventMoments))
	if err != nil || len(vectors) == 0 {
		return nil, err
	}
	return diary.NewPrototype(vectors).Mean, nil
}

// vectors embeds those of some moments that have samples.
func (f *filter) vectors(tx store.Tx, moments []int64) (vectors [][]float32, err error) {
	err = f.sampling.EachOf(tx, moments, func(samples []feature.Sample) error {
		vector, err := f.embed(samples)
		vectors = append(vectors, vector)
		return err
	})
	return vectors, err
}

// clearEvents returns the events of a recording in which an activity can be seen.
func clearEvents(tx store.Tx, r store.Recording) (diary.Track[diary.Visibility], error) {
	stretches, err := r.Stretches(tx, diary.Always)
	return slices.DeleteFunc(stretches, func(stretch diary.Piece[diary.Visibility]) bool { return stretch.Value != diary.Clear }), err
}
