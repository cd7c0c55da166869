package store

import (
	"cmp"

	"egolens/shared/diary"
)

// SharedSpan is a stretch of a recording that the share of a date covers. Only
// the part that falls on that date counts.
type SharedSpan struct {
	Date diary.Date
	diary.Span
}

// SharedSpans returns what an owner has shared with a guest, by recording and in time order.
func SharedSpans(tx Tx, owner, guest int64) (map[int64][]SharedSpan, error) {
	var (
		recording int64
		span      SharedSpan
		spans     = map[int64][]SharedSpan{}
	)
	return spans, tx.each([]any{&recording, &span.Date, &span.Start, &span.End}, func() error {
		spans[recording] = append(spans[recording], span)
		return nil
	}, `SELECT id, date, s.start + shift, s.stop + shift FROM shared_spans s JOIN recordings ON id = recording
		WHERE s.owner = ? AND guest = ? ORDER BY s.start`, owner, guest)
}

// Share extends a guest's share of the day to all the footage that the day has now.
func (d Day) Share(tx Tx, guest int64) error {
	err := tx.exec(`DELETE FROM shared_spans WHERE owner = ? AND guest = ? AND date = ?`, d.Recordings[0].Owner, guest, d.Date)
	for _, r := range d.Recordings {
		// How long the last photo lasts is not settled until the events are cut.
		err = cmp.Or(err, tx.exec(`INSERT INTO shared_spans VALUES (?, ?, ?, ?, ?, ?)`,
			r.Owner, d.Date, guest, r.ID, r.Start-r.Shift, r.End+diary.MaxPause-r.Shift))
	}
	return err
}

// SharedDates returns the dates whose shares cover some of the recording.
func (r Recording) SharedDates(tx Tx) ([]diary.Date, error) {
	return queryColumn[diary.Date](tx, `SELECT DISTINCT date FROM shared_spans WHERE recording = ?`, r.ID)
}

// TrimShares narrows each share of a recording to the part that now lies on the
// share's date. Call it before and after moving a recording in time, so that
// footage which crosses midnight into a shared day stays private.
func TrimShares(tx Tx, recording int64) error {
	r, err := FindRecording(tx, recording)
	if err != nil {
		return err
	}
	dates, err := r.SharedDates(tx)
	for _, date := range dates {
		day := date.In(r.Location())
		err = cmp.Or(err, tx.exec(`UPDATE shared_spans SET start = max(start, ?), stop = min(stop, ?) WHERE recording = ? AND date = ?`,
			day.Start-r.Shift, day.End-r.Shift, r.ID, date))
	}
	return cmp.Or(err, tx.exec(`DELETE FROM shared_spans WHERE recording = ? AND stop <= start`, r.ID))
}

// withholdFile takes the time of a new file out of the recording's shares.
func (r Recording) withholdFile(tx Tx, f File) error {
	shared, err := queryValue[bool](tx, `SELECT EXISTS (SELECT 1 FROM shared_spans WHERE recording = ?)`, r.ID)
	if err != nil || !shared {
		return err
	}
	if f.Empty() {
		f.End, err = MomentEnd(tx, Moment{Recording: r.ID, Time: f.Start})
	}
	return cmp.Or(err, r.withhold(tx, f.Span))
}

// withhold takes a span out of every share of the recording.
func (r Recording) withhold(tx Tx, span diary.Span) error {
	shift, err := queryValue[int64](tx, `SELECT shift FROM recordings WHERE id = ?`, r.ID)
	for _, statement := range []string{
		`INSERT INTO shared_spans SELECT owner, date, guest, recording, ?3, stop FROM shared_spans WHERE recording = ?1 AND start < ?3 AND stop > ?3`,
		`DELETE FROM shared_spans WHERE recording = ?1 AND start >= ?2 AND start < ?3`,
		`UPDATE shared_spans SET stop = ?2 WHERE recording = ?1 AND start < ?3 AND stop > ?2`,
	} {
		err = cmp.Or(err, tx.exec(statement, r.ID, span.Start-shift, span.End-shift))
	}
	return err
}
