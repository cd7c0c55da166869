package propose

import (
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model/words"
	"egolens/shared/timeline"
)

// splitting is how an event is split where its activity changes. Events are cut
// already, and their pictures repeat each other's mistakes, so that takes strong evidence.
var splitting = timeline.Smoothing{Penalty: 20}

// event is a clear event with those of its pictures that are in the index. It has at least one.
type event struct {
	diary.Span
	pictures []picture
}

type picture struct {
	time   int64
	vector []float32
	// blank is the probability that it shows only sky, a ceiling or a wall.
	blank float64
}

func readEvents(tx store.Tx, r store.Recording) (events []event, err error) {
	stretches, err := clearEvents(tx, r)
	for i := 0; i < len(stretches) && err == nil; i++ {
		e := event{Span: stretches[i].Span}
		err = analysis.Index.Each(tx, r, e.Span, func(moment store.Moment, samples []feature.Sample) error {
			if len(samples) > 0 {
				e.pictures = append(e.pictures, picture{moment.Time, samples[0].Vector, words.Blank(samples[0].Vector)})
			}
			return nil
		})
		if len(e.pictures) > 0 {
			events = append(events, e)
		}
	}
	return events, err
}

// split cuts the event where a model's answers, one for each picture, turn to another
// activity. Blank pictures have no say in that, so they take the label of those around them.
func (e event) split(activities []string, answers []timeline.Answer) (parts []part) {
	var telling []int
	smoother := timeline.NewSmoother(activities, splitting)
	for i, p := range e.pictures {
		if p.blank < 0.5 {
			smoother.Add(answers[i])
			telling = append(telling, i)
		}
	}
	first, span := 0, e.Span
	for i, episode := range smoother.Episodes() {
		if next := telling[episode.First]; i > 0 && e.pictures[next].time > span.Start {
			span.End = e.pictures[next].time
			parts = append(parts, newPart(span, activities, e.pictures[first:next], answers[first:next]))
			first, span = next, diary.Span{Start: span.End, End: e.End}
		}
	}
	return append(parts, newPart(span, activities, e.pictures[first:], answers[first:]))
}
