package labelfile

import (
	"errors"
	"slices"
	"time"

	"egolens/shared/diary"
	"egolens/shared/footage"
	"egolens/shared/table"
)

// calendar places rows that have only clock times. Those are the diary's, with
// any correction of a camera's clock.
type calendar struct {
	byDate map[diary.Date][]Recording
	// worn is the time that has footage.
	worn diary.Track[bool]
}

func newCalendar(recordings []Recording) calendar {
	c := calendar{byDate: map[diary.Date][]Recording{}}
	for _, r := range recordings {
		c.worn = c.worn.Paint(r.Span, true)
		for date := diary.DateAt(r.Start, r.Zone); date <= diary.DateAt(r.End-1, r.Zone); date = date.Add(1) {
			c.byDate[date] = append(c.byDate[date], r)
		}
	}
	return c
}

// span places a row, given its date, which may be zero, or what is wrong with that.
func (c calendar) span(row Row, date time.Time, badDate error) (span diary.Span, err error) {
	if !row.Timed() {
		return span, errors.New("it has neither a path nor times; fill them in or delete the row")
	}
	if date.IsZero() && badDate == nil && len(c.byDate) == 1 {
		for only := range c.byDate {
			date = only.Midnight()
		}
	}
	i, err := row.interval(date)
	switch {
	case err != nil:
		return span, err
	case !i.start.Dated && badDate != nil:
		return span, badDate
	case !i.start.Dated && len(c.byDate) > 0:
		return span, errors.New("its times have no date, and the Library has several days; add a column named date")
	}
	if span = (diary.Span{Start: c.timeOf(i.start), End: c.timeOf(i.end)}); row.photoTimes {
		span = c.wholePhotos(span)
	}
	switch {
	case span.Empty() && c.isWorn(diary.Span{Start: span.Start, End: span.Start + 1}):
		return span, errors.New("it does not end after it starts")
	case !c.isWorn(span):
		return span, errors.New("there is no footage at that time; import it, or check its zone and clock")
	}
	return span, nil
}

func (c calendar) isWorn(span diary.Span) bool { return len(c.worn.Within(span)) > 0 }

// around returns the recordings that can hold a time, since no zone is a whole day from UTC.
func (c calendar) around(at time.Time) []Recording {
	date := diary.DateAt(at.UnixMilli(), time.UTC)
	return slices.Concat(c.byDate[date], c.byDate[date.Add(-1)], c.byDate[date.Add(1)])
}

// timeOf places a dated clock time. One without an offset is in the zone of the nearest footage.
func (c calendar) timeOf(m table.Timestamp) int64 {
	best, distance := m.Time.UnixMilli(), int64(-1)
	if m.Zoned {
		return best
	}
	for _, r := range c.around(m.Time) {
		at := footage.Capture{Known: footage.Local, Time: m.Time}.In(r.Zone, time.Time{}).UnixMilli()
		if away := max(0, r.Start-at, at-r.End); distance < 0 || away < distance {
			best, distance = at, away
		}
	}
	return best
}

// wholePhotos widens a span, whose ends are the times of photos to the second,
// to the time that those photos stand for.
func (c calendar) wholePhotos(span diary.Span) diary.Span {
	whole := span
	for _, at := range []int64{span.Start, span.End} {
		second := diary.Span{Start: at - at%diary.Second, End: at - at%diary.Second + diary.Second}
		for _, r := range c.around(time.UnixMilli(at)) {
			if !r.Overlaps(second) {
				continue
			}
			for _, photo := range r.photosFrom(second.Start) {
				if photo.Start >= second.End {
					break
				}
				whole = diary.Span{Start: min(whole.Start, photo.Start), End: max(whole.End, r.photoSpan(photo.Start).End)}
			}
		}
	}
	return whole
}

// sharePhotos reports whether rows that should end at their last photo end
// where the next begins, at a photo that follows another. Their ends are then
// exclusive, as in the Oxford tables that version 0.1.0 exported.
func (c calendar) sharePhotos(rows []Row) bool {
	for i := 1; i < len(rows); i++ {
		row := rows[i-1]
		if !row.photoTimes || row.cells.end != rows[i].cells.start || row.cells.end == row.cells.start {
			continue
		}
		end, _ := row.notation.Timestamp(row.cells.end)
		at := c.timeOf(end)
		for _, r := range c.around(end.Time) {
			if photos := r.photosFrom(at - diary.MaxPause); slices.IndexFunc(photos, func(photo Original) bool { return photo.Start == at }) > 0 {
				return true
			}
		}
	}
	return false
}
