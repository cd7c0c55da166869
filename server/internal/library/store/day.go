package store

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"egolens/shared/diary"
)

// Day is the recordings that touch a date, each by its own zone.
type Day struct {
	Date       diary.Date
	Recordings []Recording
}

// Days returns an account's days with footage, from one date to another, in
// order. An empty date leaves that end open.
func Days(tx Tx, owner int64, from, to diary.Date) ([]Day, error) {
	from, to = cmp.Or(from, "0001-01-02"), cmp.Or(to, "9999-12-28")
	// No zone is a whole day from UTC.
	recordings, err := Recordings(tx, owner, from.Add(-1).In(time.UTC).Union(to.Add(1).In(time.UTC)))
	if err != nil {
		return nil, err
	}
	byDate := map[diary.Date][]Recording{}
	for _, r := range recordings {
		for _, date := range r.Dates(r.Span) {
			if from <= date && date <= to {
				byDate[date] = append(byDate[date], r)
			}
		}
	}
	var days []Day
	for _, date := range slices.Sorted(maps.Keys(byDate)) {
		days = append(days, Day{date, byDate[date]})
	}
	return days, nil
}

// Location is the zone in which the day is shown.
func (d Day) Location() *time.Location { return d.Recordings[0].Location() }

// Span runs from the day's first midnight to its last.
func (d Day) Span() (span diary.Span) {
	for _, r := range d.Recordings {
		span = span.Union(d.Date.In(r.Location()))
	}
	return span
}

// Events returns the day's events. Coder is 0 for the labels that count, with
// proposals, or the account that coded blind, without.
func (d Day) Events(tx Tx, coder int64) ([]diary.Event, error) {
	layers, err := d.layers(tx, coder == 0)
	if err != nil {
		return nil, err
	}
	strokes, err := CombinedStrokes(tx, d.Recordings, func(r Recording) diary.Span { return r.On(d.Date) }, coder)
	return diary.Compose(layers, strokes), err
}

// Shown returns the ID of the recording that the day's events show at each time.
func (d Day) Shown(tx Tx) (diary.Track[int64], error) {
	layers, err := d.layers(tx, false)
	return diary.Shown(layers), err
}

func (d Day) layers(tx Tx, withProposals bool) (layers []diary.Layer, _ error) {
	for _, r := range d.Recordings {
		span := r.On(d.Date)
		stretches, err := r.Stretches(tx, span)
		if err != nil {
			return nil, err
		}
		layer := diary.Layer{Recording: r.ID, Stretches: stretches}
		if withProposals {
			if layer.Proposals, err = r.Proposals(tx, span); err != nil {
				return nil, err
			}
		}
		layers = append(layers, layer)
	}
	return layers, nil
}
