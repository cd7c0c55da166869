package library

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// shortlist is how many moments, picked by their sketches, are compared in full.
const shortlist = 2000

// findSimilar is the search by likeness. It returns the events that hold the
// moments most like one of the user's own, each once and best first.
func (u User) findSimilar(tx store.Tx, moment int64, days []searchedDay) (found Found, err error) {
	m, err := u.momentFor(tx, moment, browse)
	if err != nil {
		return Found{}, err
	}
	if len(days) > 0 && days[0].owner.ID != m.recording.Owner {
		return Found{}, fault.Forbidden.Errorf("similar moments are found among one's own days only; open one of yours")
	}
	daysOf := map[int64][]searchedDay{}
	for _, day := range days {
		for _, r := range day.Recordings {
			if len(day.passed) > 0 {
				daysOf[r.ID] = append(daysOf[r.ID], day)
			}
		}
	}
	matches, err := nearest(tx, moment, slices.Collect(maps.Keys(daysOf)))
	if err != nil {
		return Found{}, err
	}
	seen := map[diary.Span]bool{}
	for _, match := range matches {
		m, err := store.FindMoment(tx, match.moment)
		if err != nil {
			return Found{}, err
		}
		for _, day := range daysOf[m.Recording] {
			if hit, ok := day.at(m.Time); ok && !seen[hit.Span] {
				hit.Moment, hit.Time, hit.Score, seen[hit.Span] = m.ID, m.Time, match.similarity, true
				found.Hits = append(found.Hits, hit)
			}
		}
	}
	return found, nil
}

type match struct {
	moment     int64
	similarity float64
}

func bestFirst(a, b match) int {
	return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.moment, b.moment))
}

// nearest returns the moments of some recordings that are most like another, best first.
func nearest(tx store.Tx, moment int64, recordings []int64) ([]match, error) {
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
	err = store.EachSketch(tx, recordings, func(moment int64, sketch *diary.Sketch) {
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
