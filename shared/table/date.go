package table

import (
	"fmt"
	"regexp"
	"time"
)

// firstYear is the earliest that a date may have.
const firstYear = 1900

var (
	datePattern    = regexp.MustCompile(`^(\d{1,4})[-/.:](\d\d?)[-/.:](\d{1,4})(?:t|,? |_)(\d.*)$`)
	namedPattern   = regexp.MustCompile(`^(?:(\d\d?)[- ])?([a-z]{3})[a-z]*\.?[- ](?:(\d\d?),? )?(\d{4})(.*)$`)
	joinedPattern  = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	dayNamePattern = regexp.MustCompile(`^[\pL ]*[-_]?\d{0,3}$`)
)

// Date reads a date, and leaves aside any time after it. It returns midnight in
// UTC, or the zero time for a cell that is empty or only names a day, such as
// "Monday" or "day 3".
func (n Notation) Date(cell string) (time.Time, error) {
	text := joinedPattern.ReplaceAllString(isoDate(plain(cell)), "$1-$2-$3")
	if m := datePattern.FindStringSubmatch(text + " 0"); m != nil {
		return n.date(cell, m)
	}
	if dayNamePattern.MatchString(text) {
		return time.Time{}, nil
	}
	return time.Time{}, fmt.Errorf("%q is not a date; write it as 2026-03-01", cell)
}

// date reads what datePattern matched in a cell.
func (n Notation) date(cell string, m []string) (time.Time, error) {
	var year, month, day int
	switch a, b, c := whole(m[1]), whole(m[2]), whole(m[3]); {
	case len(m[1]) == 4:
		year, month, day = a, b, c
	case len(m[3]) != 4:
		return time.Time{}, fmt.Errorf("%q has no four-digit year; write the date as 2026-03-01", cell)
	case a > 12 || a == b || n.dayFirst && !n.monthFirst:
		year, month, day = c, b, a
	case b > 12 || n.monthFirst && !n.dayFirst:
		year, month, day = c, a, b
	default:
		return time.Time{}, fmt.Errorf("%q may have the day or the month first; write the date as 2026-03-01", cell)
	}
	if year < firstYear { // a program has padded 26 to 0026
		return time.Time{}, fmt.Errorf("%q lies in the year %d; write the year in full, as in 2026-03-01", cell, year)
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return time.Time{}, fmt.Errorf("%q names a day that the calendar does not have; write the date as 2026-03-01", cell)
	}
	return date, nil
}

// isoDate rewrites a date that names its month in English.
func isoDate(text string) string {
	if m := namedPattern.FindStringSubmatch(text); m != nil {
		if date, err := time.Parse("2 Jan 2006", m[1]+m[3]+" "+m[2]+" "+m[4]); err == nil {
			return date.Format(time.DateOnly) + m[5]
		}
	}
	return text
}
