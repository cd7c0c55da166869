package learner

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
)

// The most examples that a model learns from, so that a correction takes as
// long after a year of labels as after a day. Neighbouring moments are near
// copies, so a spread of them teaches nearly all that there is.
const (
	MaxPhotos  = 800
	MaxWindows = 300
)

// take is a stretch of one recording that a person has given one activity.
type take struct {
	diary.Span
	recording store.Recording
	// kind and sampling are those of the model which learns from it.
	kind     store.Kind
	sampling store.Sampling
	activity string
	edit     int64
	forStudy bool
}

// candidate is an example before its vectors are read: a picture, or a window of video.
type candidate struct {
	take   take
	span   diary.Span
	moment int64
}

// dayOf names the day of a time in a recording, apart from other wearers' days.
func dayOf(r store.Recording, time int64) string {
	return fmt.Sprint(diary.DateAt(time, r.Location()), " ", r.Owner)
}

// group names what is held out together with the take's footage at a time: its
// wearer if a whole study learns from it, and otherwise its day.
func (t take) group(time int64) string {
	if t.forStudy {
		return fmt.Sprint(t.recording.Owner)
	}
	return string(diary.DateAt(time, t.recording.Location()))
}

// chooseExamples gives each activity an equal share of the examples, and within
// that each take, so that a short correction weighs as much as a long event.
// The candidates of a take are adjacent in the result.
func chooseExamples(tx store.Tx, byActivity map[string][]take, kind store.Kind) (candidates []candidate, err error) {
	limit := MaxPhotos
	if kind == store.Video {
		limit = MaxWindows
	}
	quota := max(1, limit/max(1, len(byActivity)))
	for _, activity := range slices.Sorted(maps.Keys(byActivity)) {
		takes := byActivity[activity]
		if len(takes) > quota { // the latest corrections, and a spread of the rest
			slices.SortStableFunc(takes, func(a, b take) int { return cmp.Compare(b.edit, a.edit) })
			takes = slices.Concat(takes[:quota/4], analysis.Spread(takes[quota/4:], quota-quota/4))
		}
		byTake := make([][]candidate, len(takes))
		for i, take := range takes {
			if byTake[i], err = take.candidates(tx); err != nil {
				return nil, err
			}
		}
		slices.SortStableFunc(byTake, func(a, b []candidate) int { return len(a) - len(b) })
		left := quota
		for i, ofTake := range byTake {
			chosen := analysis.Spread(ofTake, left/(len(byTake)-i))
			candidates, left = append(candidates, chosen...), left-len(chosen)
		}
	}
	return candidates, nil
}

func findTakes(tx store.Tx, owner int64, kind store.Kind, sampling store.Sampling) (map[string][]take, error) {
	recordings, err := store.Recordings(tx, owner, diary.Always)
	if err != nil {
		return nil, err
	}
	byActivity := map[string][]take{}
	for _, r := range recordings {
		forStudy := r.Owner != owner
		if !slices.Contains(r.LearntKinds(), kind) && r.Kind != kind || forStudy && r.Held {
			continue
		}
		if ready, err := analysis.Ready(tx, r, sampling); err != nil {
			return nil, err
		} else if !ready && kind != store.Words {
			continue
		}
		strokes, err := r.Strokes(tx, diary.Always, 0)
		if err != nil {
			return nil, err
		}
		for _, piece := range diary.Labels(strokes) {
			activity := piece.Value.Activity
			byActivity[activity] = append(byActivity[activity], take{piece.Span, r, kind, sampling, activity, piece.Value.Edit, forStudy})
		}
	}
	return byActivity, nil
}

// candidates returns one candidate for each of the take's clear moments that the model can learn from.
func (t take) candidates(tx store.Tx) ([]candidate, error) {
	reach := t.Span
	window := int64(analysis.Recipe(t.kind).Window * 1000)
	if t.kind == store.Video {
		reach.Start -= diary.Second - 1
	}
	moments, err := t.sampling.MomentsIn(tx, t.recording, reach)
	var candidates []candidate
	for _, moment := range moments {
		span := diary.Span{Start: moment.Time, End: moment.Time + 1}
		if t.kind == store.Video {
			span.Start = max(t.Start, min(moment.Time, t.End-window))
			span.End = min(t.End, span.Start+window)
		}
		if moment.Visibility == diary.Clear && (len(candidates) == 0 || candidates[len(candidates)-1].span != span) {
			candidates = append(candidates, candidate{t, span, moment.ID})
		}
	}
	return candidates, err
}

// example reads the candidate's samples. A very short take of video may have none.
func (c candidate) example(tx store.Tx) (train.Example, error) {
	r := c.take.recording
	example := train.Example{Label: c.take.activity, Group: c.take.group(c.span.Start), Take: fmt.Sprint(r.ID, " ", c.take.Start)}
	reach := diary.Span{Start: c.span.Start - diary.Second + 1, End: c.span.End}
	err := c.take.sampling.Each(tx, r, reach, func(moment store.Moment, samples []feature.Sample) error {
		for _, sample := range samples {
			if c.span.Holds(r.Time(sample.Time)) && (c.take.kind == store.Video || moment.ID == c.moment) {
				example.Samples = append(example.Samples, sample)
			}
		}
		return nil
	})
	return example, err
}

// digest is equal for words, candidates and excerpts that would train the same model.
func digest(recipe recipes.Recipe, w wording, candidates []candidate, excerpts []excerpt) []byte {
	hash := sha256.New()
	fmt.Fprintf(hash, "%v %t %q %q %q %q\n", recipe, w.everyday, w.activities, w.onlyFilmed, w.codes, w.phrases)
	for _, c := range candidates {
		fmt.Fprintln(hash, c.moment, c.span, c.take.Start, c.take.activity)
	}
	for _, e := range excerpts {
		fmt.Fprintln(hash, e.recording.ID, e.Span, e.stretches())
	}
	return hash.Sum(nil)
}
