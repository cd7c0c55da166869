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

// The years in which footage can have been taken.
const (
	firstYear = 1900
	lastYear  = 2199
)

// Validate reports why d is no date that footage can have. A browser's date
// field, given a year of two digits, sends a date in the first century.
func (d Date) Validate() error {
	if err := d.ValidateForm(); err != nil {
		return err
	}
	if year := d.Midnight().Year(); year < firstYear || year > lastYear {
		return fmt.Errorf("%s is in the year %d; write a year from %d to %d with all four digits", d, year, firstYear, lastYear)
	}
	return nil
}

// ValidateForm reports why d is no date of any year. It is the check for looking
// a day up, so that footage which has a wrong year can be opened and corrected.
func (d Date) ValidateForm() error {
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
