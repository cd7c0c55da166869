package labelfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"egolens/shared/footage"
	"egolens/shared/spreadsheet"
	"egolens/shared/table"
)

// maxFrameRate is beyond that of any camera that is worn.
const maxFrameRate = 1000

// timeColumn is a column of times. Its index is -1 if the table has none.
type timeColumn struct {
	timeName
	index int
	name  string
}

// timeColumns are the columns that say when a table's rows apply. The end may be a duration.
type timeColumns struct {
	start, end    timeColumn
	date, endDate int
	notation      table.Notation
	// zone is the column of time zones, and zones saves reading one for every row.
	zone  int
	zones map[string]zone
}

// timeCells are a row's cells in those columns.
type timeCells struct {
	start, end, endDate string
	zone                zone
	columns             *timeColumns
}

func (c *timeColumns) fill(row *Row, cells table.Row) {
	name := spreadsheet.Unquote(cells.Cell(c.zone))
	if _, known := c.zones[name]; !known {
		c.zones[name] = readZone(name)
	}
	row.cells = timeCells{cells.Cell(c.start.index), cells.Cell(c.end.index), cells.Cell(c.endDate), c.zones[name], c}
	row.date, row.notation = cells.Cell(c.date), c.notation
}

// These names come before any other that a table has for a start or an end.
var (
	usualStarts = []string{"start", "starttime", "starts", "startsec", "startseconds", "starttimes", "starttimestamp", "begin", "begintime", "onset", "from"}
	usualEnds   = []string{"end", "endtime", "ends", "endsec", "endseconds", "endtimes", "endtimestamp", "stop", "stoptime", "stoptimestamp", "offset", "to"}
)

// findTimes finds a table's columns of times. Any other that looks like a start
// or an end is named, since whole videos would otherwise get the labels of their
// parts: in a note if there are times to use, and in an error if not.
func (r *reader) findTimes(t *table.Table, path int) (*timeColumns, error) {
	starts, ends := candidates(t, startRole, usualStarts), candidates(t, endRole, usualEnds)
	for _, pair := range timePairs {
		if start, end := t.Column(pair[0]), t.Column(pair[1]); len(starts)+len(ends) == 0 && holdsTimes(t, start) && holdsTimes(t, end) {
			starts = []timeColumn{{timeName{role: startRole}, start, t.Columns[start]}}
			ends = []timeColumn{{timeName{role: endRole}, end, t.Columns[end]}}
		}
	}
	if len(starts) > 0 && len(ends) == 0 {
		ends = candidates(t, durationRole, nil)
	}
	c := &timeColumns{zone: t.Column(zoneNames...), zones: map[string]zone{}}
	c.start, c.date = best(starts)
	c.end, c.endDate = best(ends)
	if c.date < 0 {
		c.date = t.Column(dateNames...)
	}
	c.notation = t.Notation(c.start.index, c.end.index, c.date, c.endDate)

	var unused []string
	for i, name := range t.Columns {
		role := parseTimeName(name).role
		if (role == startRole || role == endRole || mentionsStartOrEnd(name)) && holdsTimes(t, i) &&
			!slices.Contains([]int{path, c.start.index, c.end.index, c.date, c.endDate, c.zone}, i) {
			unused = append(unused, strconv.Quote(name))
		}
	}
	const remedy = "give seconds or clock times in columns named start and end"
	switch {
	case (c.start.index < 0) != (c.end.index < 0):
		return nil, fmt.Errorf("it has only one of the columns start and end, %q; add the other", c.start.name+c.end.name)
	case c.start.index < 0 && len(unused) > 0:
		return nil, fmt.Errorf("the unit of its column %s is not known; %s", unused[0], remedy)
	case c.start.unit != 0 && slices.ContainsFunc(starts[1:], func(other timeColumn) bool { return max(other.unit, c.start.unit) >= 60 && other.unit != 0 }):
		return nil, fmt.Errorf("its times may be split over several columns, such as %q and %s; %s", c.start.name, unused[0], remedy)
	case len(unused) > 0:
		r.note("took the times from the columns %q and %q, and not from %s", c.start.name, c.end.name, strings.Join(unused, ", "))
	case c.start.index < 0 && footage.KindOf(firstCell(t, path)) != footage.Photo:
		if lone := t.Column("time", "timestamp", "times", "timems", "t", "frame"); holdsTimes(t, lone) {
			r.note("the column %q was not used, so each label covers all of its footage; for a part, %s", t.Columns[lone], remedy)
		}
	}
	for _, column := range []*timeColumn{&c.start, &c.end} {
		if column.frames && r.FrameRate == 0 {
			return nil, fmt.Errorf("its column %q counts frames; say how many there are to a second with --fps, or %s", column.name, remedy)
		} else if column.frames {
			column.unit = 1 / r.FrameRate
		}
	}
	return c, nil
}

// candidates returns the columns that can have a role, the best first.
func candidates(t *table.Table, role role, usual []string) []timeColumn {
	var found []timeColumn
	first := t.Column(usual...)
	for i, name := range t.Columns {
		if parsed := parseTimeName(name); parsed.role == role && i != t.Column(zoneNames...) && (i == first || holdsTimes(t, i)) {
			found = append(found, timeColumn{parsed, i, name})
		}
	}
	rank := func(c timeColumn) int {
		return slices.Index([]bool{c.index == first, !c.frames && !c.date, !c.date, true}, true)
	}
	slices.SortStableFunc(found, func(a, b timeColumn) int { return cmp.Compare(rank(a), rank(b)) })
	return found
}

// best returns the first of some candidates, and the index of another that holds its date, or -1.
func best(found []timeColumn) (column timeColumn, date int) {
	if len(found) == 0 {
		return timeColumn{index: -1}, -1
	}
	if last := found[len(found)-1]; last.date && !found[0].date {
		return found[0], last.index
	}
	return found[0], -1
}

// holdsTimes reports whether a column's cells begin as numbers, times or dates do, where others hold names or comments.
func holdsTimes(t *table.Table, column int) bool {
	return column >= 0 && slices.ContainsFunc(t.Rows[:min(len(t.Rows), 1000)], func(row table.Row) bool {
		cell := strings.TrimLeft(row.Cell(column), "+-.")
		_, notMoment := table.Notation{}.Timestamp(cell)
		return strings.IndexFunc(cell, unicode.IsDigit) == 0 && footage.KindOf(cell) == footage.Other || notMoment == nil
	})
}

// isNumber reports whether a cell is a bare number, which counts its column's unit.
func isNumber(cell string) bool {
	return !strings.ContainsFunc(cell, func(r rune) bool { return r == ':' || unicode.IsLetter(r) && unicode.ToLower(r) != 'e' })
}

// seconds reads a cell as a time in a video, or as a duration.
func (c timeColumn) seconds(notation table.Notation, cell string) (float64, error) {
	seconds, err := notation.Seconds(cell)
	if c.unit != 0 && isNumber(cell) {
		if c.frames && c.role == endRole { // the last frame counts
			seconds++
		}
		seconds *= c.unit
	}
	return seconds, err
}

// moment reads a cell as a clock time.
func (c timeColumn) moment(notation table.Notation, cell string) (table.Timestamp, error) {
	if c.unit != 0 && isNumber(cell) {
		return table.Timestamp{}, fmt.Errorf("%q in the column %q is a time in a video, and the row names none; give its path, or clock times", cell, c.name)
	}
	moment, err := notation.Timestamp(cell)
	moment.Zoned = moment.Zoned || c.utc
	return moment, err
}
