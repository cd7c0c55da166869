package diary

import (
	"fmt"
	"time"
)

// Date is a day of the calendar, written as 2026-03-01. Dates sort as text.
type Date string

// DateAt returns the date at a time in a zone.
func DateAt(at int64, zone *time.Location) Date {
	return Date(time.UnixMilli(at).In(zone).Format(time.DateOnly))
}

// Validate reports why d is no date.
func (d Date) Validate() error {
	if _, err := time.Parse(time.DateOnly, string(d)); err != nil {
		return fmt.Errorf("%q is not a date; write it as year-month-day, such as 2026-03-01", string(d))
	}
	return nil
}

// Midnight is the start of the date in UTC.
func (d Date) Midnight() time.Time {
	midnight, _ := time.Parse(time.DateOnly, string(d))
	return midnight
}

// Add returns the date some days later.
func (d Date) Add(days int) Date {
	return Date(d.Midnight().AddDate(0, 0, days).Format(time.DateOnly))
}

// Monday returns the first day of the date's week.
func (d Date) Monday() Date { return d.Add(-(int(d.Midnight().Weekday()) + 6) % 7) }

// In returns the date's span in a zone. When the clocks change, that is not 24 hours.
func (d Date) In(zone *time.Location) Span { return Span{d.start(zone), d.Add(1).start(zone)} }

func (d Date) start(zone *time.Location) int64 {
	year, month, day := d.Midnight().Date()
	start := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if start.Day() != day { // the clocks skip midnight, and this is the hour before
		_, start = start.ZoneBounds()
	}
	return start.UnixMilli()
}
