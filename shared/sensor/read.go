package sensor

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"egolens/shared/diary"
	"egolens/shared/footage"
	"egolens/shared/table"
)

// MaxChannels is the most columns of numbers in a file.
const MaxChannels = 16

var (
	timeNames = []string{"time", "timestamp", "datetime", "localtime", "timelocal", "start", "starttime", "epochstart", "unixtime", "t"}
	utcNames  = []string{"timeutc", "utctime", "timestamputc", "datetimeutc", "utc"}
	// blanks are how programs write a value that is missing, as table.Fold gives them.
	blanks = []string{"", "na", "nan", "null", "none"}
)

// File is what a sensor's table holds.
type File struct {
	Channels []string
	Readings Readings
}

// Read reads a table with a column of times. Every column of numbers becomes a channel. Times
// without an offset are in the zone. Readings within one second are averaged, and each then
// lasts until the next, but no longer than is usual in the file. Callers add its name to an error.
func Read(name string, file io.Reader, zone *time.Location) (File, error) {
	sheets, err := table.Sheets(name, file)
	if err != nil {
		return File{}, err
	}
	clockNames := slices.Concat(timeNames, utcNames, []string{"date"})
	t, err := table.Parse(sheets[0].Text, clockNames)
	if table.Headless(err) {
		return File{}, errors.New("it has no column named time; add a header row that has one")
	}
	if err != nil {
		return File{}, err
	}
	r := reader{Table: t, zone: zone, clock: t.Column(clockNames...), date: t.Column("date")}
	if r.clock == t.Column(utcNames...) {
		r.zone = time.UTC
	}
	r.times = t.Notation(r.clock, r.date)
	var found File
	if found.Channels, err = r.findChannels(); err != nil {
		return File{}, err
	}
	for _, row := range t.Rows {
		reading, err := r.read(row)
		if err != nil {
			return File{}, fmt.Errorf("row %d: %w", row.Number, err)
		}
		found.Readings = append(found.Readings, reading)
	}
	found.Readings = lasting(bySecond(found.Readings))
	return found, nil
}

type reader struct {
	*table.Table
	zone           *time.Location
	clock, date    int
	channels       []int
	times, numbers table.Notation
}

func isBlank(cell string) bool { return slices.Contains(blanks, table.Fold(cell)) }

// findChannels takes each named column that has a number among its first values.
func (r *reader) findChannels() (names []string, _ error) {
	for i, column := range r.Columns {
		name := table.Clean(column)
		if name == "" || i == r.clock || i == r.date || slices.Contains(slices.Concat(timeNames, utcNames), table.Fold(name)) || !r.hasNumbers(i) {
			continue
		}
		if slices.Contains(names, name) {
			return nil, fmt.Errorf("it has two columns named %q; rename one", name)
		}
		r.channels, names = append(r.channels, i), append(names, name)
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("it has no column of numbers beside its times; check the file")
	case len(names) > MaxChannels:
		return nil, fmt.Errorf("it has %d columns of numbers; keep at most %d", len(names), MaxChannels)
	}
	r.numbers = r.Notation(r.channels...)
	return names, nil
}

func (r *reader) hasNumbers(column int) bool {
	left := 100
	for i := 0; i < len(r.Rows) && left > 0; i++ {
		if cell := r.Rows[i].Cell(column); !isBlank(cell) {
			if _, err := (table.Notation{}).Number(strings.Replace(cell, ",", ".", 1)); err == nil {
				return true
			}
			left--
		}
	}
	return false
}

func (r *reader) read(row table.Row) (reading Reading, err error) {
	at, err := r.time(row)
	if err == nil {
		err = diary.DateAt(at.UnixMilli(), time.UTC).Validate()
	}
	reading.Start = at.Truncate(time.Second).UnixMilli()
	for i := 0; i < len(r.channels) && err == nil; i++ {
		value := math.NaN()
		if cell := row.Cell(r.channels[i]); !isBlank(cell) {
			if value, err = r.numbers.Number(cell); math.Abs(value) > math.MaxFloat32 {
				err = fmt.Errorf("%s is too large for a reading; check the file", cell)
			}
		}
		reading.Values = append(reading.Values, float32(value))
	}
	return reading, err
}

func (r *reader) time(row table.Row) (time.Time, error) {
	cell := row.Cell(r.clock)
	// Since 2001, Unix time has had 10 digits in seconds and 13 in milliseconds.
	if unix, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil && unix >= 1e9 && unix < 1e13 {
		if unix < 1e10 {
			unix *= 1000
		}
		return time.UnixMilli(int64(unix)), nil
	}
	stamp, err := r.times.Timestamp(cell)
	if err == nil && !stamp.Dated && r.date != r.clock && row.Cell(r.date) != "" {
		stamp, err = r.times.Timestamp(row.Cell(r.date) + " " + cell)
	}
	switch {
	case err != nil:
		return time.Time{}, err
	case !stamp.Dated:
		return time.Time{}, fmt.Errorf("%q has no date; write it as 2026-03-01 19:05:30, or add a column named date", cell)
	case stamp.Zoned:
		return stamp.Time, nil
	}
	return footage.Capture{Known: footage.Local, Time: stamp.Time}.In(r.zone, time.Time{}), nil
}

// bySecond sorts readings, and averages those that have the same start.
func bySecond(rs Readings) (averaged Readings) {
	slices.SortStableFunc(rs, func(a, b Reading) int { return cmp.Compare(a.Start, b.Start) })
	for len(rs) > 0 {
		same := 1
		for same < len(rs) && rs[same].Start == rs[0].Start {
			same++
		}
		for c := range rs[0].Values {
			var sum, count float64
			for _, r := range rs[:same] {
				if value := float64(r.Values[c]); !math.IsNaN(value) {
					sum, count = sum+value, count+1
				}
			}
			rs[0].Values[c] = float32(sum / count)
		}
		averaged, rs = append(averaged, rs[0]), rs[same:]
	}
	return averaged
}

// lasting gives each reading its end: the next one's start, or the median time between readings if that is sooner.
func lasting(rs Readings) Readings {
	gaps := []int64{}
	for i := 1; i < len(rs); i++ {
		gaps = append(gaps, rs[i].Start-rs[i-1].Start)
	}
	usual := diary.Second
	if slices.Sort(gaps); len(gaps) > 0 {
		usual = gaps[(len(gaps)-1)/2]
	}
	for i := range rs {
		if rs[i].End = rs[i].Start + usual; i+1 < len(rs) {
			rs[i].End = min(rs[i].End, rs[i+1].Start)
		}
	}
	return rs
}
