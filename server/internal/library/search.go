package library

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/timeline"
)

// The usual and the largest number of hits in one answer.
const (
	DefaultHits = 100
	MaxHits     = 1000
)

// Hit is a stretch that a search found. Its label is the one that it has for longest.
type Hit struct {
	Day
	diary.Event
	Zone string `json:"zone"`
	// Moment is one to show, or 0 without access to pictures. In a search by words or by likeness it is the best.
	Moment int64 `json:"moment"`
	// Time is the moment's, or else the start.
	Time int64 `json:"time"`
	// Score says how well the moment matches, up to 1, in a search by words or by likeness.
	Score float64 `json:"score,omitzero"`
	// Weak says that it is among the closest to the words, but no good match.
	Weak bool `json:"weak,omitzero"`
	// Untimed says that its footage holds no time of day.
	Untimed bool `json:"untimed,omitzero"`
	// File is the moment's, for those who may have the originals.
	File *HitFile `json:"file,omitzero"`
}

// HitFile is the photo or video that a hit shows.
type HitFile struct {
	// Path is where it was imported from.
	Path string `json:"path"`
	// Seconds is the hit's part of a video.
	Seconds *timeline.Span `json:"seconds,omitzero"`
}

// Found is one page of hits.
type Found struct {
	Hits  []Hit `json:"hits"`
	Total int   `json:"total"`
	// Weak is how many of the Total are weak. They come last.
	Weak int `json:"weak"`
	// Days is the number of days that were searched. Unindexed is how many of them
	// have pictures that a search by words could not look at yet.
	Days      int `json:"days"`
	Unindexed int `json:"unindexed"`
	// Revision is the owner's latest edit. The page sends it back as Edit.Seen.
	Revision int64 `json:"revision"`
}

// Search returns the stretches that pass a filter. The extractor is used only for the filter's words.
func (u User) Search(ctx context.Context, filter Filter, ex extract.Extractor) (Found, error) {
	if err := filter.validate(); err != nil {
		return Found{}, err
	}
	find := filter.listEvents
	switch {
	case filter.Words != "":
		query, err := newQuery(ctx, filter.Words, ex)
		if err != nil {
			return Found{}, err
		}
		find = func(tx store.Tx, days []searchedDay) (Found, error) { return findWords(tx, query, days) }
	case filter.Like != 0:
		find = func(tx store.Tx, days []searchedDay) (Found, error) { return u.findSimilar(tx, filter.Like, days) }
	}
	if filter.Words == "" && filter.Like == 0 || filter.readsLabels() {
		if err := u.refresh(ctx, filter.Period, briefly()); err != nil {
			return Found{}, err
		}
	}

	return store.Read(ctx, u.lib.db, func(tx store.Tx) (Found, error) {
		days, err := u.searchedDays(tx, filter)
		if err != nil {
			return Found{}, err
		}
		found, err := find(tx, days)
		if err != nil {
			return Found{}, err
		}
		found.Days = len(days)
		found.arrange(filter)
		for i, hit := range found.Hits {
			day, _ := slices.BinarySearchFunc(days, hit.Date, func(day searchedDay, date diary.Date) int { return cmp.Compare(day.Date, date) })
			if err := days[day].illustrate(tx, &found.Hits[i]); err != nil {
				return Found{}, err
			}
		}
		found.Revision, err = store.LastEdit(tx, cmp.Or(filter.Owner, u.within, u.id))
		return found, err
	})
}

// listEvents is the search by filters alone. Its hits are in time order.
func (f Filter) listEvents(_ store.Tx, days []searchedDay) (found Found, _ error) {
	for _, day := range days {
		found.Hits = append(found.Hits, day.passed...)
	}
	return found, nil
}

// arrange orders and counts all the hits, and keeps the filter's page of them.
func (found *Found) arrange(f Filter) {
	hits := found.Hits
	good := len(hits)
	if weak := slices.IndexFunc(hits, func(hit Hit) bool { return hit.Weak }); weak >= 0 {
		good = weak
	}
	switch {
	case f.LeastCertainFirst:
		slices.SortStableFunc(hits[:good], leastCertainFirst)
	case f.NewestFirst:
		slices.SortStableFunc(hits[:good], func(a, b Hit) int { return cmp.Compare(b.Start, a.Start) })
	}
	first := min(max(0, f.Offset), len(hits))
	limit := min(cmp.Or(max(0, f.Limit), DefaultHits), MaxHits)
	found.Hits = append([]Hit{}, hits[first:min(first+limit, len(hits))]...)
	found.Total, found.Weak = len(hits), len(hits)-good
}

// leastCertainFirst orders events for checking: those with no proposal, then
// proposals by confidence, then people's labels. Among equals the longest leads.
func leastCertainFirst(a, b Hit) int {
	certainty := func(label diary.Label) float64 {
		if label.Activity != "" && !label.Proposed {
			return math.Inf(1)
		}
		return label.Confidence
	}
	return cmp.Or(cmp.Compare(certainty(a.Label), certainty(b.Label)), cmp.Compare(b.Len(), a.Len()))
}

// illustrate gives a hit of the day its moment, if it has none yet, and that moment's file.
func (g grant) illustrate(tx store.Tx, hit *Hit) (err error) {
	hit.Untimed = g.untimed(hit.Recording)
	if hit.Moment == 0 {
		hit.Time = hit.Start
		if hit.Moment, err = g.cover(tx, hit.Event); err != nil {
			return err
		}
	}
	if hit.Moment == 0 || !g.seesFiles() {
		return nil
	}
	moment, err := store.FindMoment(tx, hit.Moment)
	if err != nil {
		return err
	}
	file, err := store.FindFile(tx, moment.File)
	if err != nil {
		return err
	}
	folder, err := file.Origin(tx)
	hit.File = &HitFile{Path: path.Join(folder, file.Name)}
	if file.InPlace() {
		hit.File.Path = file.Path
	}
	if !file.Empty() {
		hit.File.Seconds = new(file.Seconds(hit.Intersect(file.Span)))
	}
	return err
}
