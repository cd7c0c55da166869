package store

import (
	"database/sql"
	"encoding/binary"

	"egolens/shared/diary"
)

// A stored sketch follows its moment's ID.
const sketchEntry = 8 + diary.SketchLen

// Sketches is the stored form of the sketches of a recording's moments.
type Sketches []byte

// Append adds the sketch of a moment.
func (s Sketches) Append(moment int64, sketch diary.Sketch) Sketches {
	return append(binary.LittleEndian.AppendUint64(s, uint64(moment)), sketch[:]...)
}

// WithOutdatedEvents returns the IDs of the recordings whose moments have changed
// since their events were cut. An owner of 0 stands for every account.
func WithOutdatedEvents(tx Tx, owner int64) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT id FROM recordings WHERE ? IN (0, owner) AND cut != changes`, owner)
}

// SaveEvents replaces the recording's stretches and sketches.
// It does nothing if the recording has changed since it was read.
func (r Recording) SaveEvents(tx Tx, stretches diary.Track[diary.Visibility], sketches Sketches) error {
	if current, err := r.unchanged(tx); !current {
		return err
	}
	if err := tx.exec(`DELETE FROM stretches WHERE recording = ?`, r.ID); err != nil {
		return err
	}
	for _, stretch := range stretches {
		if err := tx.exec(`INSERT INTO stretches VALUES (?, ?, ?, ?)`, r.ID, stretch.Start, stretch.End, stretch.Value); err != nil {
			return err
		}
		r.End = max(r.End, stretch.End)
	}
	if err := tx.exec(`REPLACE INTO sketches VALUES (?, coalesce(?, x''))`, r.ID, []byte(sketches)); err != nil {
		return err
	}
	return tx.exec(`UPDATE recordings SET cut = changes, stop = ?, proposer = 0 WHERE id = ?`, r.End, r.ID)
}

// unchanged reports whether the recording is still as it was read.
func (r Recording) unchanged(tx Tx) (bool, error) {
	return queryValue[bool](tx, `SELECT count(*) > 0 FROM recordings WHERE id = ? AND changes = ? AND cut = ?`, r.ID, r.Changes, r.CutChanges)
}

// Stretches returns the recording's worn time within a span, cut into events.
func (r Recording) Stretches(tx Tx, span diary.Span) (diary.Track[diary.Visibility], error) {
	return queryAll(tx, func(p *diary.Piece[diary.Visibility]) []any { return []any{&p.Start, &p.End, &p.Value} },
		`SELECT max(start, ?2), min(stop, ?3), view FROM stretches WHERE recording = ?1 AND stop > ?2 AND start < ?3 ORDER BY start`,
		r.ID, span.Start, span.End)
}

// EachSketch calls do for each clear moment of some recordings. The sketch is valid during the call.
func EachSketch(tx Tx, recordings []int64, do func(moment int64, sketch *diary.Sketch)) error {
	var data sql.RawBytes
	return tx.each([]any{&data}, func() error {
		for rest := []byte(data); len(rest) >= sketchEntry; rest = rest[sketchEntry:] {
			do(int64(binary.LittleEndian.Uint64(rest)), (*diary.Sketch)(rest[8:]))
		}
		return nil
	}, `SELECT data FROM json_each(?) CROSS JOIN sketches ON recording = value`, jsonList(recordings))
}
