package library

import (
	"cmp"
	"context"
	"math"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// The usual and the largest number of hits in one answer.
const (
	DefaultHits = 100
	MaxHits     = 1000
)

// Hit is an event, or the part of one around a moment, that a search found.
type Hit struct {
	Day
	diary.Event
	Zone string `json:"zone"`
	// Moment is one to show, or 0 without access to pictures.
	Moment int64 `json:"moment"`
	// Similarity runs up to 1, for Similar.
	Similarity float64 `json:"similarity,omitzero"`
}

// Filter picks events. Its zero value picks every clear one, in time order.
type Filter struct {
	Period
	// Activity also picks the activities beneath it.
	Activity string `json:"activity"`
	// Tag picks single moments.
	Tag string `json:"tag"`
	// Source is labelled, proposed, unlabelled, or unchecked, which means proposed or unlabelled. Empty picks all.
	Source string `json:"source"`
	// MinConfidence and MaxConfidence, if either is set, pick proposals.
	MinConfidence     float64 `json:"minConfidence"`
	MaxConfidence     float64 `json:"maxConfidence"`
	LeastCertainFirst bool    `json:"leastCertainFirst"`
	Offset            int     `json:"offset"`
	Limit             int     `json:"limit"`
}

// Found is one page of hits.
type Found struct {
	Hits  []Hit `json:"hits"`
	Total int   `json:"total"`
	// Revision is the owner's latest edit. The page sends it back as Edit.Seen.
	Revision int64 `json:"revision"`
}

// Search returns the events that pass a filter.
func (u User) Search(ctx context.Context, filter Filter) (Found, error) {
	if !slices.Contains([]string{"", "labelled", "proposed", "unlabelled", "unchecked"}, filter.Source) {
		return Found{}, fault.Invalid.Errorf("%q is no source of labels; use labelled, proposed, unlabelled or unchecked", filter.Source)
	}
	if err := u.refresh(ctx, filter.Period, briefly()); err != nil {
		return Found{}, err
	}
	return store.Read(ctx, u.lib.db, func(tx store.Tx) (Found, error) {
		days, err := u.days(tx, filter.Period)
		if err != nil {
			return Found{}, err
		}
		tagged, err := store.Tagged(tx, cmp.Or(filter.Owner, u.id), tidy(filter.Tag))
		if err != nil {
			return Found{}, err
		}
		hits, byDate := []Hit{}, map[diary.Date]grant{}
		for _, day := range days {
			found, err := filter.search(tx, day, day.tagged(tagged))
			if err != nil {
				return Found{}, err
			}
			hits, byDate[day.Date] = append(hits, found...), day
		}
		if filter.LeastCertainFirst {
			slices.SortStableFunc(hits, leastCertainFirst)
		}

		first := min(max(0, filter.Offset), len(hits))
		found := Found{Hits: hits[first:min(first+hitLimit(filter.Limit), len(hits))], Total: len(hits)}
		for i, hit := range found.Hits {
			if hit.Moment == 0 {
				if found.Hits[i].Moment, err = byDate[hit.Date].cover(tx, hit.Event); err != nil {
					return Found{}, err
				}
			}
		}
		found.Revision, err = store.LastEdit(tx, cmp.Or(filter.Owner, u.id))
		return found, err
	})
}

func (f Filter) search(tx store.Tx, day grant, tagged []store.Moment) (hits []Hit, err error) {
	if f.Tag != "" && len(tagged) == 0 {
		return nil, nil
	}
	events, err := day.events(tx)
	if err != nil {
		return nil, err
	}
	for _, event := range events {
		if f.Tag == "" && event.Visibility == diary.Clear && f.passes(event.Label) {
			hits = append(hits, day.hit(event, 0))
		}
	}
	for _, moment := range tagged {
		if event, ok := eventAt(events, moment.Time); ok && f.passes(event.Label) {
			next, err := store.MomentEnd(tx, moment)
			if err != nil {
				return nil, err
			}
			event.Span = event.Intersect(diary.Span{Start: moment.Time, End: next})
			hits = append(hits, day.hit(event, moment.ID))
		}
	}
	return hits, nil
}

func (f Filter) passes(label diary.Label) bool {
	source := "labelled"
	switch {
	case label.Activity == "":
		source = "unlabelled"
	case label.Proposed:
		source = "proposed"
	}
	sure := label.Proposed && f.MinConfidence <= label.Confidence && label.Confidence <= cmp.Or(f.MaxConfidence, 1)
	return (f.Source == "" || f.Source == source || f.Source == "unchecked" && source != "labelled") &&
		(f.Activity == "" || label.Under(f.Activity)) &&
		(f.MinConfidence == 0 && f.MaxConfidence == 0 || sure)
}

// tagged returns the day's part of its owner's tagged moments, if the user may see tags.
func (g grant) tagged(all map[int64][]store.Moment) (tagged []store.Moment) {
	if !g.access.seesFootage() || !g.access.seesLabels() {
		return nil
	}
	for _, r := range g.Recordings {
		today := r.On(g.Date)
		for _, moment := range all[r.ID] {
			if today.Holds(moment.Time) {
				tagged = append(tagged, moment)
			}
		}
	}
	return tagged
}

func (g grant) hit(event diary.Event, moment int64) Hit {
	return Hit{Day: g.name(), Event: event, Zone: g.Location().String(), Moment: moment}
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

func hitLimit(asked int) int { return min(cmp.Or(max(0, asked), DefaultHits), MaxHits) }

func eventAt(events []diary.Event, time int64) (diary.Event, bool) {
	if i := slices.IndexFunc(events, func(e diary.Event) bool { return e.Holds(time) }); i >= 0 {
		return events[i], true
	}
	return diary.Event{}, false
}
