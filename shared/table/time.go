package table

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// Notation is how a table writes numbers and dates. Cells such as 1,234 and
// 01/02/2026 are read as the table's other cells show, or refused if none does.
// The zero value knows of no other cells.
type Notation struct {
	decimalComma, decimalPoint bool
	dayFirst, monthFirst       bool
}

var (
	numberPattern  = regexp.MustCompile(`^\+?(\d*|\d{1,3}[.,' ]\d{3})(?:([.,])(\d*))?$`)
	groupedPattern = regexp.MustCompile(`^\+?[1-9]\d{0,2}[.,]\d{3}$`)
	powerPattern   = regexp.MustCompile(`^\d(?:[.,]\d+)?e[-+]?0*\d$`)
	elapsedPattern = regexp.MustCompile(`^(?:(\d{1,4}):([0-5]?\d)|(\d{1,5})):([0-5]?\d(?:[.,]\d+)?)$`)
	unitNames      = strings.NewReplacer(" ", "", ",", ".", "seconds", "s", "secs", "s", "sec", "s", "mins", "m", "min", "m")
	compactPattern = regexp.MustCompile(`^(\d\d?)(\d\d)(\d\d)$`)
	clockPattern   = regexp.MustCompile(`^(\d\d?)[:.h]([0-5]\d)(?:[:.m]([0-5]\d(?:[.,]\d+)?)s?)? ?(?:([ap])\.? ?m\.?)? ?(z|utc|[-+]\d\d(?::?[0-5]\d)?)?(?: ?\[.*\])?$`)
)

// Notation studies the cells of some columns.
func (t *Table) Notation(columns ...int) Notation {
	var n Notation
	for _, row := range t.Rows {
		for _, column := range columns {
			cell := plain(row.Cell(column))
			if m := numberPattern.FindStringSubmatch(cell); m != nil && !groupedPattern.MatchString(cell) {
				n.decimalComma = n.decimalComma || m[2] == ","
				n.decimalPoint = n.decimalPoint || m[2] == "."
			} else if m := datePattern.FindStringSubmatch(cell + " 0"); m != nil && len(m[3]) == 4 { // a date alone counts too
				n.dayFirst = n.dayFirst || whole(m[1]) > 12 || strings.Contains(cell[:3], ".")
				n.monthFirst = n.monthFirst || whole(m[2]) > 12
			}
		}
	}
	// Spreadsheets separate by semicolons where the comma is the decimal mark.
	n.decimalComma = n.decimalComma || t.separator == ';' && !n.decimalPoint && !t.hasPoint(columns)
	return n
}

func (t *Table) hasPoint(columns []int) bool {
	for _, row := range t.Rows {
		for _, column := range columns {
			if strings.Contains(row.Cell(column), ".") {
				return true
			}
		}
	}
	return false
}

// Seconds reads a time from the start of a video: 75.5, 75,5, 1:15.5,
// 0:01:15.500 or 1m15.5s.
func (n Notation) Seconds(cell string) (float64, error) {
	text := plain(cell)
	if groupedPattern.MatchString(text) {
		comma := strings.Contains(text, ",")
		switch {
		case n.decimalComma == n.decimalPoint && (comma || n.decimalComma):
			return 0, fmt.Errorf("%q may have a decimal mark or a thousands separator; write seconds with a decimal point alone", cell)
		case comma != n.decimalComma:
			return decimal(digits(text)), nil
		}
	}
	if m := numberPattern.FindStringSubmatch(text); m != nil && m[1]+m[3] != "" && len(m[1]) < 12 && (m[2] == "" || !strings.Contains(m[1], m[2])) {
		return decimal(digits(m[1]) + "." + m[3]), nil
	}
	if powerPattern.MatchString(text) {
		return decimal(text), nil
	}
	if m := elapsedPattern.FindStringSubmatch(text); m != nil {
		return float64(3600*whole(m[1])+60*whole(m[2]+m[3])) + decimal(m[4]), nil
	}
	if d, err := time.ParseDuration(unitNames.Replace(text)); err == nil && d >= 0 {
		return d.Seconds(), nil
	}
	return 0, fmt.Errorf("%q is not a time in a video; write seconds, such as 75.5, or 1:15.5", cell)
}

// Timestamp is a time on a clock.
type Timestamp struct {
	// Time shows the clock as written. Without Dated its day is 1 January 1970,
	// and without Zoned its zone is UTC.
	Time         time.Time
	Dated, Zoned bool
}

// Timestamp reads a clock time, such as 19:05, 19:05:30, 7:05:30 pm or 190530,
// perhaps after a date and before an offset from UTC.
func (n Notation) Timestamp(cell string) (Timestamp, error) {
	bad := fmt.Errorf("%q is not a clock time; write it as 19:05:30 or 2026-03-01 19:05:30", cell)
	text := isoDate(plain(cell))
	var stamp Timestamp
	date := time.Unix(0, 0).UTC()
	if m := datePattern.FindStringSubmatch(text); m != nil {
		var err error
		if date, err = n.date(cell, m); err != nil {
			return stamp, err
		}
		text, stamp.Dated = m[4], true
	}
	m := clockPattern.FindStringSubmatch(compactPattern.ReplaceAllString(text, "$1:$2:$3"))
	if m == nil {
		return stamp, bad
	}
	hour := whole(m[1])
	if m[4] != "" && hour <= 12 {
		hour %= 12
		if m[4] == "p" {
			hour += 12
		}
	}
	clock := time.Duration(hour)*time.Hour + time.Duration(whole(m[2]))*time.Minute +
		time.Duration(decimal(m[3])*float64(time.Second)).Round(time.Microsecond)
	if clock > 24*time.Hour {
		return stamp, bad
	}
	midnight := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone(m[5]))
	stamp.Time, stamp.Zoned = midnight.Add(clock), m[5] != ""
	return stamp, nil
}

// zone reads an offset such as +01, +0530 or -08:00. Anything else is UTC.
func zone(text string) *time.Location {
	offset := digits(text)
	if offset == "" {
		return time.UTC
	}
	seconds := 3600*whole(offset[:2]) + 60*whole(offset[2:])
	if text[0] == '-' {
		seconds = -seconds
	}
	return time.FixedZone("", seconds)
}

func plain(cell string) string { return strings.ToLower(Clean(width.Fold.String(cell))) }

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// whole and decimal read what a pattern matched, and nothing as 0.
func whole(text string) int {
	value, _ := strconv.Atoi(text)
	return value
}

func decimal(text string) float64 {
	value, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value
}
