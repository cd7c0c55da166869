package catalog

import (
	"errors"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Moment is a photo, or one Step of video.
type Moment struct {
	ID, Recording, File int64
	Time                int64
	View                diary.View
}

const selectMoments = `SELECT id, recording, file, time, view FROM moments `

func (m *Moment) fields() []any { return []any{&m.ID, &m.Recording, &m.File, &m.Time, &m.View} }

// FindMoment returns the moment of an ID.
func FindMoment(tx store.Tx, id int64) (Moment, error) {
	return store.One(tx, (*Moment).fields, selectMoments+`WHERE id = ?`, id)
}

// Moments returns the recording's moments within a span, in time order.
func (r Recording) Moments(tx store.Tx, span diary.Span) ([]Moment, error) {
	return store.All(tx, (*Moment).fields,
		selectMoments+`WHERE recording = ? AND time >= ? AND time < ? ORDER BY time`, r.ID, span.Start, span.End)
}

// Showing returns the ID of a recording's last moment up to a time, or 0.
func Showing(tx store.Tx, recording, time int64) (int64, error) {
	return store.Value[int64](tx, `SELECT coalesce((SELECT id FROM moments WHERE recording = ? AND time <= ?
		ORDER BY time DESC LIMIT 1), 0)`, recording, time)
}

// Insert adds the moment with its thumbnail, and sets its ID.
func (m *Moment) Insert(tx store.Tx, thumbnail []byte) (err error) {
	m.ID, err = store.Value[int64](tx, `INSERT INTO moments (recording, file, time, view) VALUES (?, ?, ?, ?) RETURNING id`,
		m.Recording, m.File, m.Time, m.View)
	if err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO thumbnails VALUES (?, ?)`, m.ID, thumbnail)
}

// Thumbnail returns a moment as a small JPEG.
func Thumbnail(tx store.Tx, moment int64) ([]byte, error) {
	return store.Value[[]byte](tx, `SELECT jpeg FROM thumbnails WHERE moment = ?`, moment)
}

// Tagged returns an account's moments with a tag, by recording and in time order.
func Tagged(tx store.Tx, owner int64, tag string) (map[int64][]Moment, error) {
	var m Moment
	tagged := map[int64][]Moment{}
	// CROSS JOIN has SQLite start from the tags, which are far fewer.
	return tagged, tx.Each(m.fields(), func() error {
		tagged[m.Recording] = append(tagged[m.Recording], m)
		return nil
	}, `SELECT id, recording, file, time, view FROM tags CROSS JOIN moments ON id = moment WHERE owner = ? AND tag = ? ORDER BY time`, owner, tag)
}

// Following returns the time up to which a moment can last: that of the next
// later one, or the end of the longest pause.
func Following(tx store.Tx, m Moment) (int64, error) {
	return store.Value[int64](tx, `SELECT coalesce(min(time), ?3) FROM moments WHERE recording = ?1 AND time > ?2 AND time < ?3`,
		m.Recording, m.Time, m.Time+diary.MaxPause)
}

// Ensure is Insert, unless the file has a moment at that time: then it sets
// that one's ID. A new moment leaves every sampling incomplete.
func (m *Moment) Ensure(tx store.Tx, thumbnail []byte) (err error) {
	m.ID, err = store.Value[int64](tx, `SELECT id FROM moments WHERE recording = ? AND time = ? AND +file = ?`, m.Recording, m.Time, m.File)
	if !errors.Is(err, store.ErrNoRow) {
		return err
	}
	return errors.Join(m.Insert(tx, thumbnail), tx.Exec(`DELETE FROM sampled WHERE recording = ?`, m.Recording))
}
