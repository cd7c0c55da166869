package library

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Filter says what to search for. Its zero value picks every clear event, in time order.
type Filter struct {
	Period
	// Words picks the stretches that they describe, best first.
	Words string `json:"words,omitzero"`
	// Like is one of the user's own moments. It picks the events that look most like that, best first.
	Like int64 `json:"like,omitzero"`
	// After and Before are times of day, such as 18:30. If Before is the earlier, they hold the night between.
	After  string `json:"after,omitzero"`
	Before string `json:"before,omitzero"`
	// Activity also picks the activities beneath it.
	Activity string `json:"activity,omitzero"`
	// Tag picks single moments.
	Tag string `json:"tag,omitzero"`
	// Source is labelled, proposed, unlabelled, or unchecked, which means proposed or unlabelled. Empty picks all.
	Source string `json:"source,omitzero"`
	// MinConfidence and MaxConfidence, if either is set, pick proposals.
	MinConfidence float64 `json:"minConfidence,omitzero"`
	MaxConfidence float64 `json:"maxConfidence,omitzero"`

	// Episodes joins events that touch and have the same label.
	Episodes          bool `json:"episodes,omitzero"`
	LeastCertainFirst bool `json:"leastCertainFirst,omitzero"`
	NewestFirst       bool `json:"newestFirst,omitzero"`
	Offset            int  `json:"offset"`
	Limit             int  `json:"limit"`
}

// timeOfDay is the layout of Filter.After and Filter.Before.
const timeOfDay = "15:04"

func (f Filter) validate() error {
	for _, clock := range []string{f.After, f.Before} {
		if _, err := time.Parse(timeOfDay, clock); clock != "" && err != nil {
			return fault.Invalid.Errorf("%q is not a time of day; write one from 00:00 to 23:59", clock)
		}
	}
	switch {
	case !slices.Contains([]string{"", "labelled", "proposed", "unlabelled", "unchecked"}, f.Source):
		return fault.Invalid.Errorf("%q is no source of labels; use labelled, proposed, unlabelled or unchecked", f.Source)
	case f.Words != "" && f.Like != 0:
		return fault.Invalid.Errorf("a search takes words or a picture, and this has both; remove one")
	}
	return nil
}

func (f Filter) readsLabels() bool {
	return f.Activity != "" || f.Source != "" || f.MinConfidence != 0 || f.MaxConfidence != 0
}

// searchedDay is a day that the user may see, with the parts of its events that pass a filter, in time order.
type searchedDay struct {
	grant
	passed []Hit
	// parts gives the index in passed at each time.
	parts diary.Track[int]
}

// searchedDays returns the days of the filter's period, in order.
func (u User) searchedDays(tx store.Tx, f Filter) ([]searchedDay, error) {
	grants, err := u.days(tx, f.Period)
	if err != nil {
		return nil, err
	}
	tagged, err := store.Tagged(tx, cmp.Or(f.Owner, u.within, u.id), tidy(f.Tag))
	if err != nil {
		return nil, err
	}
	var days []searchedDay
	for _, g := range grants {
		day := searchedDay{grant: g}
		if day.passed, err = f.passing(tx, g, g.tagged(tagged)); err != nil {
			return nil, err
		}
		for i, hit := range day.passed {
			day.parts = day.parts.Paint(hit.Span, i)
		}
		days = append(days, day)
	}
	return days, nil
}

// at returns the part that holds a time, if any passed.
func (d searchedDay) at(time int64) (Hit, bool) {
	if i, ok := d.parts.At(time); ok {
		return d.passed[i], true
	}
	return Hit{}, false
}

// passing returns the parts of a day's events that pass, given its moments that have the filter's tag.
func (f Filter) passing(tx store.Tx, day grant, tagged []store.Moment) (hits []Hit, err error) {
	if f.Tag != "" && len(tagged) == 0 {
		return nil, nil
	}
	events, err := day.events(tx)
	if err != nil {
		return nil, err
	}
	events = f.withinHours(day, slices.DeleteFunc(events, func(e diary.Event) bool { return !f.passes(e.Label) }))
	if f.Episodes {
		events = joinEpisodes(events)
	}
	zone := day.Location().String()
	for _, event := range events {
		if f.Tag == "" && event.Visibility == diary.Clear {
			hits = append(hits, Hit{Day: day.name(), Event: event, Zone: zone})
		}
	}
	for _, moment := range tagged {
		if i := slices.IndexFunc(events, func(e diary.Event) bool { return e.Holds(moment.Time) }); i >= 0 {
			next, err := store.MomentEnd(tx, moment)
			if err != nil {
				return nil, err
			}
			hit := Hit{Day: day.name(), Event: events[i], Zone: zone, Moment: moment.ID, Time: moment.Time}
			hit.Span, hit.Recording = hit.Intersect(diary.Span{Start: moment.Time, End: next}), moment.Recording
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Start, b.Start) })
	return hits, nil
}

// joinEpisodes returns the unlabelled events and then the episodes. An episode may span
// several recordings, and gets the one at its middle, which is where its cover comes from.
func joinEpisodes(events []diary.Event) []diary.Event {
	episodes := diary.Episodes(events)
	for i, episode := range episodes {
		middle := sort.Search(len(events), func(j int) bool { return events[j].End > episode.Start+episode.Len()/2 })
		episodes[i].Recording = events[middle].Recording
	}
	return append(slices.DeleteFunc(events, func(e diary.Event) bool { return e.Activity != "" }), episodes...)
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

// withinHours narrows a day's events to the filter's times of day, on the clock
// by which the day is shown. Footage that holds no time of day is never within them.
func (f Filter) withinHours(day grant, events []diary.Event) (within []diary.Event) {
	if f.After == "" && f.Before == "" {
		return events
	}
	at := func(clock string, open int64) int64 {
		when, err := time.ParseInLocation(time.DateOnly+timeOfDay, string(day.Date)+clock, day.Location())
		if err != nil { // the clock is empty, as validate has checked the others
			return open
		}
		return when.UnixMilli()
	}
	hours := []diary.Span{{Start: at(f.After, diary.Always.Start), End: at(f.Before, diary.Always.End)}}
	if night := hours[0]; night.Empty() {
		hours = []diary.Span{{Start: diary.Always.Start, End: night.End}, {Start: night.Start, End: diary.Always.End}}
	}
	for _, event := range events {
		for _, span := range hours {
			if part := event; part.Overlaps(span) && !day.untimed(event.Recording) {
				part.Span = part.Intersect(span)
				within = append(within, part)
			}
		}
	}
	return within
}

// untimed reports whether one of the day's recordings holds no time of day.
func (g grant) untimed(recording int64) bool {
	return slices.ContainsFunc(g.Recordings, func(r store.Recording) bool { return r.ID == recording && r.Untimed })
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
