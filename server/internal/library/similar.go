package library

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// shortlist is how many moments, picked by their sketches, are compared in full.
const shortlist = 2000

// Similar returns the events, of all one's own days, that hold the moments most
// like this one, best first.
func (u User) Similar(ctx context.Context, moment int64, limit int) (Found, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) (Found, error) {
		m, err := u.moment(tx, moment)
		if err != nil {
			return Found{}, err
		}
		if m.access != Own {
			return Found{}, fault.Forbidden.Errorf("similar moments are found among one's own days only; open one of yours")
		}
		matches, err := nearest(tx, u.id, moment)
		if err != nil {
			return Found{}, err
		}
		hits, err := u.eventsOf(tx, matches, hitLimit(limit))
		if err != nil {
			return Found{}, err
		}
		revision, err := store.LastEdit(tx, u.id)
		return Found{hits, len(hits), revision}, err
	})
}

type match struct {
	moment     int64
	similarity float64
}

func bestFirst(a, b match) int {
	return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.moment, b.moment))
}

// nearest returns an account's moments that are most like one of them, best first.
func nearest(tx store.Tx, owner, moment int64) ([]match, error) {
	vector, err := analysis.Appearance.Vector(tx, moment)
	if errors.Is(err, store.ErrNoRow) {
		return nil, fault.Unavailable.Errorf("this moment has not been analysed yet; try again when its import has finished")
	} else if err != nil {
		return nil, err
	}

	var (
		query   = diary.NewSketch(vector)
		matches []match
		floor   = -1.0
	)
	trim := func() {
		if slices.SortFunc(matches, bestFirst); len(matches) > shortlist {
			matches, floor = matches[:shortlist], matches[shortlist].similarity
		}
	}
	err = store.EachSketch(tx, owner, func(moment int64, sketch *diary.Sketch) {
		if similarity := query.Likeness(sketch); similarity > floor {
			if matches = append(matches, match{moment, similarity}); len(matches) == 2*shortlist {
				trim()
			}
		}
	})
	if err != nil {
		return nil, err
	}
	trim()
	for i, m := range matches {
		other, err := analysis.Appearance.Vector(tx, m.moment)
		if err != nil {
			return nil, err
		}
		matches[i].similarity = diary.Likeness(vector, other)
	}
	slices.SortFunc(matches, bestFirst)
	return matches, nil
}

// eventsOf returns the first events that hold some of the user's own moments, each once.
func (u User) eventsOf(tx store.Tx, matches []match, limit int) ([]Hit, error) {
	days, err := u.days(tx, Period{})
	if err != nil {
		return nil, err
	}
	var (
		hits   = []Hit{}
		events = map[diary.Date][]diary.Event{}
		seen   = map[int64]bool{}
	)
	for _, match := range matches {
		m, err := store.FindMoment(tx, match.moment)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(days, func(day grant) bool {
			return slices.ContainsFunc(day.Recordings, func(r store.Recording) bool { return r.ID == m.Recording && r.On(day.Date).Holds(m.Time) })
		})
		if i < 0 {
			continue
		}
		day := days[i]
		if events[day.Date] == nil {
			if events[day.Date], err = day.events(tx); err != nil {
				return nil, err
			}
		}
		if event, ok := eventAt(events[day.Date], m.Time); ok && event.Visibility == diary.Clear && !seen[event.Start] {
			hit := day.hit(event, m.ID)
			hit.Similarity, seen[event.Start] = match.similarity, true
			if hits = append(hits, hit); len(hits) == limit {
				break
			}
		}
	}
	return hits, nil
}
