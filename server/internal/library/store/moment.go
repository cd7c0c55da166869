package store

import (
	"errors"

	"egolens/shared/diary"
)

// Moment is a photo, or one Step of video.
type Moment struct {
	ID, Recording, File int64
	Time                int64
	Visibility          diary.Visibility
}

const selectMoments = `SELECT id, recording, file, time, view FROM moments `

func (m *Moment) fields() []any { return []any{&m.ID, &m.Recording, &m.File, &m.Time, &m.Visibility} }

// FindMoment returns the moment of an ID.
func FindMoment(tx Tx, id int64) (Moment, error) {
	return queryOne(tx, (*Moment).fields, selectMoments+`WHERE id = ?`, id)
}

// Moments returns the recording's moments within a span, in time order.
func (r Recording) Moments(tx Tx, span diary.Span) ([]Moment, error) {
	return queryAll(tx, (*Moment).fields,
		selectMoments+`WHERE recording = ? AND time >= ? AND time < ? ORDER BY time`, r.ID, span.Start, span.End)
}

// MomentAt returns the ID of a recording's last moment up to a time, or 0.
func MomentAt(tx Tx, recording, time int64) (int64, error) {
	return queryValue[int64](tx, `SELECT coalesce((SELECT id FROM moments WHERE recording = ? AND time <= ?
		ORDER BY time DESC LIMIT 1), 0)`, recording, time)
}

// Insert adds the moment with its thumbnail, and sets its ID.
func (m *Moment) Insert(tx Tx, thumbnail []byte) (err error) {
	m.ID, err = queryValue[int64](tx, `INSERT INTO moments (recording, file, time, view) VALUES (?, ?, ?, ?) RETURNING id`,
		m.Recording, m.File, m.Time, m.Visibility)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO thumbnails VALUES (?, ?)`, m.ID, thumbnail)
}

// Thumbnail returns a moment as a small JPEG.
func Thumbnail(tx Tx, moment int64) ([]byte, error) {
	return queryValue[[]byte](tx, `SELECT jpeg FROM thumbnails WHERE moment = ?`, moment)
}

// MomentEnd returns the latest time at which a moment can end: the time of the
// recording's next moment, or diary.MaxPause after its own if that is earlier.
func MomentEnd(tx Tx, m Moment) (int64, error) {
	return queryValue[int64](tx, `SELECT coalesce(min(time), ?3) FROM moments WHERE recording = ?1 AND time > ?2 AND time < ?3`,
		m.Recording, m.Time, m.Time+diary.MaxPause)
}

// Ensure inserts the moment unless its file has one at that time already, and sets
// its ID either way. After an insertion the recording has to be sampled again.
func (m *Moment) Ensure(tx Tx, thumbnail []byte) (err error) {
	m.ID, err = queryValue[int64](tx, `SELECT id FROM moments WHERE recording = ? AND time = ? AND +file = ?`, m.Recording, m.Time, m.File)
	if !errors.Is(err, ErrNoRow) {
		return err
	}
	return errors.Join(m.Insert(tx, thumbnail), tx.exec(`DELETE FROM sampled WHERE recording = ?`, m.Recording))
}
