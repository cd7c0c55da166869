package propose

import (
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/words"
	"egolens/shared/parallel"
	"egolens/shared/timeline"
)

// splitting is how an event is split where its activity changes. Events are cut
// already, so that takes strong evidence.
var splitting = timeline.Smoothing{Penalty: 10}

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

// split returns the events' parts, in time order, with what a model says of each.
func split(m *model.Model, events []event) (all []part, _ error) {
	parts := make([][]part, len(events))
	err := parallel.For(len(events), func(i int) (err error) {
		parts[i], err = events[i].split(m)
		return err
	})
	for _, ofEvent := range parts {
		all = append(all, ofEvent...)
	}
	return all, err
}

// split cuts the event where its pictures show another activity. Blank pictures
// have no say in that, so they take the label of those around them.
func (e event) split(m *model.Model) (parts []part, err error) {
	var (
		answers  = make([]timeline.Answer, len(e.pictures))
		telling  []int
		smoother = timeline.NewSmoother(m.Activities, splitting)
	)
	for i, p := range e.pictures {
		if answers[i], err = m.Classify([]feature.Sample{{Vector: p.vector}}, m.View); err != nil {
			return nil, err
		}
		if p.blank < 0.5 {
			smoother.Add(answers[i])
			telling = append(telling, i)
		}
	}
	first, span := 0, e.Span
	for i, episode := range smoother.Episodes() {
		if next := telling[episode.First]; i > 0 && e.pictures[next].time > span.Start {
			span.End = e.pictures[next].time
			parts = append(parts, newPart(span, m.Activities, e.pictures[first:next], answers[first:next]))
			first, span = next, diary.Span{Start: span.End, End: e.End}
		}
	}
	return append(parts, newPart(span, m.Activities, e.pictures[first:], answers[first:])), nil
}
