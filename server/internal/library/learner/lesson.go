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
	activity  string
	edit      int64
}

// lesson is an example before its vectors are read: a photo, or a window of video.
type lesson struct {
	take   take
	span   diary.Span
	moment int64
}

func (l lesson) date() diary.Date { return diary.DateAt(l.span.Start, l.take.recording.Location()) }

// chooseLessons gives each activity an equal share of the examples, and within
// that each take, so that a short correction weighs as much as a long event.
// The lessons of a take come together.
func chooseLessons(tx store.Tx, owner int64, kind store.Kind) ([]lesson, error) {
	byActivity, err := findTakes(tx, owner, kind)
	if err != nil || len(byActivity) == 0 {
		return nil, err
	}
	limit := MaxPhotos
	if kind == store.Video {
		limit = MaxWindows
	}
	quota := max(1, limit/len(byActivity))

	var lessons []lesson
	for _, activity := range slices.Sorted(maps.Keys(byActivity)) {
		takes := byActivity[activity]
		if len(takes) > quota { // the latest corrections, and a spread of the rest
			slices.SortStableFunc(takes, func(a, b take) int { return cmp.Compare(b.edit, a.edit) })
			takes = slices.Concat(takes[:quota/4], spread(takes[quota/4:], quota-quota/4))
		}
		offers := make([][]lesson, len(takes))
		for i, take := range takes {
			if offers[i], err = take.lessons(tx); err != nil {
				return nil, err
			}
		}
		slices.SortStableFunc(offers, func(a, b []lesson) int { return len(a) - len(b) })
		left := quota
		for i, offer := range offers {
			chosen := spread(offer, left/(len(offers)-i))
			lessons, left = append(lessons, chosen...), left-len(chosen)
		}
	}
	return lessons, nil
}

func findTakes(tx store.Tx, owner int64, kind store.Kind) (map[string][]take, error) {
	recordings, err := store.Recordings(tx, owner, diary.Always)
	if err != nil {
		return nil, err
	}
	byActivity := map[string][]take{}
	for _, r := range recordings {
		if r.Kind != kind {
			continue
		}
		if backlog, err := analysis.Backlog(tx, r, nil); err != nil {
			return nil, err
		} else if len(backlog) > 0 {
			continue
		}
		strokes, err := r.Strokes(tx, diary.Always, 0)
		if err != nil {
			return nil, err
		}
		for _, piece := range diary.Labels(strokes) {
			activity := piece.Value.Activity
			byActivity[activity] = append(byActivity[activity], take{piece.Span, r, activity, piece.Value.Edit})
		}
	}
	return byActivity, nil
}

// lessons returns one for each of the take's clear moments.
func (t take) lessons(tx store.Tx) ([]lesson, error) {
	reach := t.Span
	window := int64(analysis.Recipe(t.recording.Kind).Window * 1000)
	if t.recording.Kind == store.Video {
		reach.Start -= diary.Second - 1
	}
	moments, err := t.recording.Moments(tx, reach)
	var lessons []lesson
	for _, moment := range moments {
		span := diary.Span{Start: moment.Time, End: moment.Time + 1}
		if t.recording.Kind == store.Video {
			span.Start = max(t.Start, min(moment.Time, t.End-window))
			span.End = min(t.End, span.Start+window)
		}
		if moment.View == diary.Clear && (len(lessons) == 0 || lessons[len(lessons)-1].span != span) {
			lessons = append(lessons, lesson{t, span, moment.ID})
		}
	}
	return lessons, err
}

// example reads the lesson's samples. A very short take of video may have none.
func (l lesson) example(tx store.Tx) (train.Example, error) {
	r := l.take.recording
	example := train.Example{Label: l.take.activity, Group: string(l.date()), Take: fmt.Sprint(r.ID, " ", l.take.Start)}
	reach := diary.Span{Start: l.span.Start - diary.Second + 1, End: l.span.End}
	err := analysis.LearntSampling(r.Kind).Each(tx, r, reach, func(moment store.Moment, samples []feature.Sample) error {
		for _, sample := range samples {
			if l.span.Holds(r.Time(sample.Time)) && (r.Kind == store.Video || moment.ID == l.moment) {
				example.Samples = append(example.Samples, sample)
			}
		}
		return nil
	})
	return example, err
}

// digest is equal for lessons that would teach the same model.
func digest(recipe recipes.Recipe, lessons []lesson) []byte {
	hash := sha256.New()
	fmt.Fprintln(hash, recipe)
	for _, l := range lessons {
		fmt.Fprintln(hash, l.moment, l.span, l.take.Start, l.take.activity)
	}
	return hash.Sum(nil)
}

// spread returns at most n items, evenly spaced.
func spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[(2*i+1)*len(items)/(2*n)]
	}
	return chosen
}
