package dataset

import (
	"errors"
	"fmt"
	"sort"
	"time"

	"egolens/shared/footage"
	"egolens/shared/table"
	"egolens/shared/timeline"
)

// overrun is how many seconds a row may end after its video does.
const overrun = 2

// videoSpan returns the stretch of a video that a row names, or nil for all of it.
func videoSpan(r row) (*timeline.Span, error) {
	span := r.span
	switch {
	case (r.start == "") != (r.end == ""):
		return nil, table.ErrHalfOpen
	case r.start != "":
		start, err := r.notation.Seconds(r.start)
		if err != nil {
			return nil, err
		}
		end, err := r.notation.Seconds(r.end)
		if err != nil {
			return nil, err
		}
		span = &timeline.Span{Start: start, End: end}
	}
	if span != nil && (span.End <= span.Start || span.Start < 0) {
		return nil, fmt.Errorf("it runs from %g s to %g s; let it end after its start", span.Start, span.End)
	}
	return span, nil
}

// photoStretch returns the photos of a series that a row's inclusive clock times name.
func photoStretch(r row, series []Photo) ([]Photo, error) {
	if r.start == "" && r.end == "" {
		return series, nil
	}
	if r.start == "" || r.end == "" {
		return nil, table.ErrHalfOpen
	}
	start, err := rowMoment(r, r.start)
	if err != nil {
		return nil, err
	}
	end, err := rowMoment(r, r.end)
	if err != nil {
		return nil, err
	}
	// Times without dates of their own may cross midnight, by up to half a day.
	length := end.Time.Truncate(time.Second).Sub(start.Time.Truncate(time.Second))
	if start.Dated != end.Dated || length < 0 && !ownDate(r, r.end) {
		length = (timeOfDay(end.Time) - timeOfDay(start.Time) + day) % day
		if length > day/2 {
			length -= day
		}
	}
	if length < 0 {
		return nil, fmt.Errorf("it runs from %s to %s; let it end after its start, or give both times their dates", r.start, r.end)
	}

	timed := series[:sort.Search(len(series), func(i int) bool { return series[i].Known == footage.Nothing })]
	if len(timed) == 0 {
		return nil, errors.New("its photos tell no capture time in their EXIF or names; list them one a row instead")
	}
	if _, err := r.notation.Date(r.date); err != nil && !start.Dated && timed[len(timed)-1].Second-timed[0].Second >= day.Seconds() {
		return nil, err // in a folder of one day, the date does not matter
	}
	var photos []Photo
	for _, photo := range near(timed, start, length) {
		if since := sinceStart(photo, start); since >= 0 && since <= length {
			photos = append(photos, photo)
		}
	}
	switch {
	case len(photos) == 0:
		return nil, fmt.Errorf("no photo was taken from %s to %s; the folder's run from %s to %s", r.start, r.end, timed[0].Clock(), timed[len(timed)-1].Clock())
	case photos[len(photos)-1].Second-photos[0].Second > (length + 2*time.Hour).Seconds(): // a clock may have gone back
		return nil, fmt.Errorf("photos of several days were taken from %s to %s; give the times their dates, or name one day's folder", r.start, r.end)
	}
	return photos, nil
}

// near narrows a dated series to the photos that a stretch could hold in any zone.
func near(series []Photo, start table.Moment, length time.Duration) []Photo {
	if !start.Dated || series[len(series)-1].Known == footage.Clock {
		return series
	}
	from := func(t time.Time) int {
		return sort.Search(len(series), func(i int) bool { return series[i].Second >= footage.Second(t) })
	}
	return series[from(start.Time.Add(-day)):from(start.Time.Add(length).Add(day))]
}

// rowMoment reads a clock time, on the row's date if it has none of its own.
func rowMoment(r row, cell string) (table.Moment, error) {
	moment, err := r.notation.Moment(cell)
	if date, _ := r.notation.Date(r.date); err == nil && !moment.Dated && !date.IsZero() {
		return r.notation.Moment(date.Format(time.DateOnly) + " " + cell)
	}
	return moment, err
}

func ownDate(r row, cell string) bool {
	moment, _ := r.notation.Moment(cell)
	return moment.Dated
}

// sinceStart returns how long after start a photo was taken, in whole seconds,
// comparing as much as both tell.
func sinceStart(photo Photo, start table.Moment) time.Duration {
	taken, begun := photo.Time.Truncate(time.Second), start.Time.Truncate(time.Second)
	switch {
	case !start.Dated || photo.Known == footage.Clock:
		return (timeOfDay(taken) - timeOfDay(begun) + day) % day
	case start.Zoned && photo.Known >= footage.Instant:
		return taken.Sub(begun)
	}
	return footage.Reading(taken).Sub(footage.Reading(begun))
}

func timeOfDay(t time.Time) time.Duration {
	t = footage.Reading(t)
	return t.Sub(t.Truncate(day))
}
