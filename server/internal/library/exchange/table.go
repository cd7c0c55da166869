package exchange

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"egolens/server/internal/library/catalog"
	"egolens/shared/diary"
	"egolens/shared/diary/tabulate"
	"egolens/shared/footage"
	"egolens/shared/spreadsheet"
	"egolens/shared/table"
)

// columns says where a table has what, with -1 for none.
type columns struct {
	table.Notation
	label, start, end, path, date, source, person int
	// oxford marks a table whose episodes end at their last photo.
	oxford bool
}

func (p *placer) readTable(r io.Reader) error {
	t, err := table.Read(r, table.LabelNames)
	if err != nil {
		return err
	}
	c := columns{
		label: t.Column(table.LabelNames...), path: t.Column(table.PathNames...), date: t.Column(table.DateNames...),
		person: t.Column(table.PersonNames...), source: t.Column("source"),
		oxford: t.Column("annotation") >= 0 && t.Column("starttime") >= 0,
	}
	if c.start, c.end, err = t.Times(); err != nil {
		return err
	}
	if c.path < 0 && c.start < 0 {
		return errors.New("it does not say when each label applies; add the columns start and end, or path")
	}
	c.Notation = t.Notation(c.start, c.end, c.date)
	// Times alone cannot tell one person's rows from another's.
	several := c.path < 0 && slices.ContainsFunc(t.Rows, func(row table.Row) bool { return row.Cell(c.person) != t.Rows[0].Cell(c.person) })

	var proposals, others, blank int
	given := p.Date
	for _, row := range t.Rows {
		switch {
		case strings.EqualFold(row.Cell(c.source), tabulate.Model):
			proposals++
		case several && !strings.EqualFold(spreadsheet.Unquote(row.Cell(c.person)), p.Person):
			others++
		case row.Cell(c.label) == "":
			blank++
		default:
			p.Date = given
			if span, err := p.spanOf(row, c); err != nil {
				p.skip("row %d: %v", row.Number, err)
			} else {
				p.place(fmt.Sprint("row ", row.Number), span, spreadsheet.Unquote(row.Cell(c.label)))
			}
		}
	}
	for i, reason := range []string{"a model's proposals are no person's labels", "they are other people's", "they have no label"} {
		if count := []int{proposals, others, blank}[i]; count > 0 {
			p.skip("%d of the rows: %s", count, reason)
		}
	}
	return nil
}

func (p *placer) spanOf(row table.Row, c columns) (span diary.Span, err error) {
	date, err := c.Date(row.Cell(c.date))
	switch {
	case err != nil:
		return span, err
	case (row.Cell(c.start) == "") != (row.Cell(c.end) == ""):
		return span, table.ErrHalfOpen
	case !date.IsZero():
		p.Date = diary.Date(date.Format(time.DateOnly))
	}
	name := row.Cell(c.path)
	if footage.KindOf(baseOf(name)) != footage.Other {
		return p.inFile(name, row, c)
	}

	start, err := c.Moment(row.Cell(c.start))
	if err != nil {
		return span, err
	}
	end, err := c.Moment(row.Cell(c.end))
	if err != nil {
		return span, err
	}
	if span.Start, err = p.timeOf(start, name); err != nil {
		return span, err
	}
	if !end.Dated { // it may run past midnight
		const day = 24 * time.Hour
		clock := footage.Reading(start.Time)
		length := footage.Reading(end.Time).Sub(time.Unix(0, 0)) - clock.Sub(clock.Truncate(day))
		if length < -day/2 {
			length += day
		}
		end = table.Moment{Time: start.Time.Add(length), Dated: start.Dated, Zoned: start.Zoned}
	}
	if name != "" && !start.Zoned && start.Dated == end.Dated { // a camera's own clock knows no clock change
		span.End = span.Start + end.Time.Sub(start.Time).Milliseconds()
	} else if span.End, err = p.timeOf(end, name); err != nil {
		return span, err
	}
	switch {
	case name != "" && span.End >= span.Start: // a dataset's times are in whole seconds, and both count
		span.End += diary.Second
		return diary.Span{Start: span.Start, End: p.wholePhotos(span).End}, nil
	case c.oxford:
		return p.wholePhotos(span), nil
	}
	return span, nil
}

// inFile places a row that names a photo, a whole video or seconds of one.
func (p *placer) inFile(name string, row table.Row, c columns) (diary.Span, error) {
	file, err := p.file(name)
	if err != nil {
		return diary.Span{}, err
	}
	if file.Empty() {
		next, err := catalog.Following(p.tx, catalog.Moment{Recording: file.Recording, Time: file.Start})
		p.err = errors.Join(p.err, err)
		return diary.Span{Start: file.Start, End: next}, nil
	}
	span := file.Span
	for column, edge := range map[int]*int64{c.start: &span.Start, c.end: &span.End} {
		if cell := row.Cell(column); cell != "" {
			seconds, err := c.Seconds(cell)
			if err != nil {
				return span, err
			}
			*edge = min(file.End, file.Start+milliseconds(seconds))
		}
	}
	return span, nil
}

// timeOf places a clock time. One without an offset is in the zone of the
// footage that it meets; in a folder of photos, it is on that camera's own clock.
func (p *placer) timeOf(m table.Moment, folder string) (int64, error) {
	if m.Zoned && m.Dated {
		return m.Time.UnixMilli(), nil
	}
	day := p.Date
	if m.Dated {
		day = diary.Date(m.Time.Format(time.DateOnly))
	}

	var (
		best, distance int64 = 0, -1
		dates                = map[diary.Date]bool{}
	)
	for _, r := range p.candidates(baseOf(folder), day) {
		for _, date := range r.Dates(r.Span) {
			clock := footage.Reading(m.Time)
			if !m.Dated {
				if p.Date != "" && date != p.Date {
					continue
				}
				clock, dates[date] = date.Midnight().Add(clock.Sub(time.Unix(0, 0))), true
			}
			at := clock.UnixMilli() + catalog.ShiftIn(r.Location(), clock)
			if folder != "" {
				if !m.Dated { // the date on the camera's clock
					clock = diary.DateAt(r.Start-r.Shift, time.UTC).Midnight().Add(footage.Reading(m.Time).Sub(time.Unix(0, 0)))
				}
				at = clock.UnixMilli() + r.Shift
			}
			if away := max(0, r.Start-at, at-r.End); distance < 0 || away < distance {
				best, distance = at, away
			}
		}
	}
	switch {
	case len(dates) > 1:
		return 0, errors.New("its times have no date, and the Library has several days; add a column named date")
	case distance < 0:
		return 0, errors.New("there is no footage on its date; import that first")
	}
	return best, nil
}

// candidates returns the recordings that a row can mean: those of its folder if
// there are any, and of them those near its date if there are any. It remembers
// them, as a table has many rows for each day.
func (p *placer) candidates(folder string, date diary.Date) []catalog.Recording {
	key := [2]string{folder, string(date)}
	if known, ok := p.meant[key]; ok {
		return known
	}
	found := p.recordings
	prefer := func(fits func(catalog.Recording) bool) {
		if slices.ContainsFunc(found, fits) {
			found = slices.DeleteFunc(slices.Clone(found), func(r catalog.Recording) bool { return !fits(r) })
		}
	}
	prefer(func(r catalog.Recording) bool { return baseOf(r.Name) == folder || baseOf(r.Folder) == folder })
	if date != "" {
		near := date.Add(-1).In(time.UTC).Union(date.Add(1).In(time.UTC)) // no zone is a whole day from UTC
		prefer(func(r catalog.Recording) bool {
			return r.Overlaps(near) || near.Overlaps(diary.Span{Start: r.Start - r.Shift, End: r.End - r.Shift}) // or by the camera's clock
		})
	}
	p.meant[key] = found
	return found
}
