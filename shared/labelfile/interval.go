package labelfile

import (
	"errors"
	"fmt"
	"time"

	"egolens/shared/footage"
	"egolens/shared/table"
)

const day = 24 * time.Hour

// interval is a stretch between two clock times, which either both have a date or both lack one.
type interval struct{ start, end table.Timestamp }

// interval reads the row's clock times. Those without a date of their own lie on
// date, unless that is zero, and may then cross midnight by up to half a day.
func (r Row) interval(date time.Time) (i interval, err error) {
	cells := r.cells
	switch {
	case r.clock != nil:
		return *r.clock, nil
	case r.seconds != nil:
		return i, errors.New("its times are seconds into a video, and it names none; mend the path")
	case cells.start == "" || cells.end == "":
		return i, errHalfOpen
	case cells.zone.err != nil:
		return i, cells.zone.err
	}
	if i.start, err = cells.columns.start.moment(r.notation, cells.start); err != nil {
		return i, err
	}
	i.start = onDate(i.start, date)
	if end := cells.columns.end; end.role == durationRole {
		if end.unit == 0 || !isNumber(cells.end) {
			return i, fmt.Errorf(`the unit of its duration, %q, is not known; give a number, in a column such as "duration (min)"`, cells.end)
		}
		seconds, err := end.seconds(r.notation, cells.end)
		i.start = cells.zone.of(i.start)
		i.end = later(i.start, time.Duration(seconds*float64(time.Second)))
		return i, err
	}
	if i.end, err = cells.columns.end.moment(r.notation, cells.end); err != nil {
		return i, err
	}
	endDate, err := r.notation.Date(cells.endDate)
	if err != nil {
		return i, err
	}
	switch i.end = onDate(i.end, endDate); {
	case !i.end.Dated:
		i.end = later(i.start, acrossMidnight(sinceMidnight(i.end)-sinceMidnight(i.start)))
	case !i.start.Dated:
		i.start = later(i.end, -acrossMidnight(sinceMidnight(i.end)-sinceMidnight(i.start)))
	}
	if i = (interval{cells.zone.of(i.start), cells.zone.of(i.end)}); i.end.Time.Before(i.start.Time) {
		return i, fmt.Errorf("it runs from %s to %s; let it end after its start, or give both times their dates", cells.start, cells.end)
	}
	return i, nil
}

// onDate gives a date to a moment that has none, unless the date is zero.
func onDate(m table.Timestamp, date time.Time) table.Timestamp {
	if m.Dated || date.IsZero() {
		return m
	}
	midnight := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, m.Time.Location())
	return table.Timestamp{Time: midnight.Add(sinceMidnight(m)), Dated: true, Zoned: m.Zoned}
}

func later(m table.Timestamp, by time.Duration) table.Timestamp {
	m.Time = m.Time.Add(by)
	return m
}

// sinceMidnight is a moment's time of day. Without a date, 24:00 stays a whole day.
func sinceMidnight(m table.Timestamp) time.Duration {
	if m.Dated {
		return TimeOfDay(m.Time)
	}
	return footage.Reading(m.Time).Sub(time.Unix(0, 0))
}

func acrossMidnight(length time.Duration) time.Duration {
	if length <= -day/2 {
		return length + day
	}
	return length
}

// TimeOfDay returns how long after midnight a clock shows.
func TimeOfDay(t time.Time) time.Duration {
	t = footage.Reading(t)
	return t.Sub(t.Truncate(day))
}
