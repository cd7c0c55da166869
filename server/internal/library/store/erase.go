package store

import (
	"errors"

	"egolens/shared/diary"
)

// ErasePhoto deletes one photo, and the time that it alone stands for.
func (r Recording) ErasePhoto(tx Tx, m Moment) error {
	span := diary.Span{Start: m.Time, End: m.Time + 1}
	if err := r.eraseFiles(tx, `id = ?2`, m.File); err != nil {
		return err
	}
	burst, err := r.Moments(tx, span)
	if err != nil {
		return err
	}
	if span.End, err = MomentEnd(tx, m); err != nil {
		return err
	}
	if len(burst) > 0 {
		span.End = span.Start
	}
	return r.eraseTime(tx, span)
}

// Erase deletes all that the recording holds of a span. If a part of a video
// remains, the span stays in the video's copy until package playback cuts it out.
func (r Recording) Erase(tx Tx, span diary.Span) error {
	span = span.Intersect(r.Span)
	if r.Kind == Photos {
		if err := r.eraseFiles(tx, `start >= ?2 AND start < ?3`, span.Start, span.End); err != nil {
			return err
		}
		return r.eraseTime(tx, span)
	}

	files, err := r.Files(tx)
	if err != nil {
		return err
	}
	holes, err := r.Holes(tx)
	if err != nil {
		return err
	}
	holes = holes.Paint(span, 0)
	for _, file := range files {
		switch {
		case holes.Within(file.Span).Len() == file.Len():
			err = errors.Join(r.eraseFiles(tx, `id = ?2`, file.ID), Discard(tx, file.CutFolder()), Discard(tx, file.PlayableFolder()))
		case file.Overlaps(span):
			err = Discard(tx, file.PlayableFolder())
		}
		if err != nil {
			return err
		}
	}
	if err := tx.exec(`DELETE FROM moments WHERE recording = ? AND time >= ? AND time < ?`, r.ID, span.Start, span.End); err != nil {
		return err
	}
	return r.eraseTime(tx, span)
}

// WasDeleted reports whether an owner has deleted a file with this SHA-256.
func WasDeleted(tx Tx, owner int64, hash []byte) (bool, error) {
	return queryValue[bool](tx, `SELECT count(*) > 0 FROM tombstones WHERE owner = ? AND hash = ?`, owner, hash)
}

// Reject removes a video that proved unreadable. It may be imported again.
func (r Recording) Reject(tx Tx, file File) error {
	if err := r.eraseFiles(tx, `id = ?2`, file.ID); err != nil {
		return err
	}
	if err := tx.exec(`DELETE FROM tombstones WHERE owner = ? AND hash = ?`, r.Owner, file.Hash); err != nil {
		return err
	}
	return r.eraseTime(tx, diary.Span{})
}

// eraseFiles deletes the files that meet a condition, whose arguments start at ?2.
func (r Recording) eraseFiles(tx Tx, condition string, args ...any) error {
	for _, statement := range []string{
		`INSERT OR IGNORE INTO tombstones SELECT owner, hash FROM files WHERE recording = ?1 AND `,
		`INSERT OR IGNORE INTO trash SELECT path FROM files WHERE recording = ?1 AND path NOT LIKE '/%' AND `,
		`DELETE FROM files WHERE recording = ?1 AND `,
	} {
		if err := tx.exec(statement+condition, append([]any{r.ID}, args...)...); err != nil {
			return err
		}
	}
	return nil
}

// eraseTime deletes the labels of a span, undone ones too, and all that was
// worked out from the recording. A recording without files goes altogether.
func (r Recording) eraseTime(tx Tx, span diary.Span) error {
	if kept, err := queryValue[bool](tx, `SELECT EXISTS (SELECT 1 FROM files WHERE recording = ?)`, r.ID); err != nil {
		return err
	} else if !kept {
		return r.erase(tx)
	}
	if !span.Empty() {
		for _, statement := range []string{
			`INSERT INTO holes (recording, start, stop) VALUES (?1, ?2, ?3)`,
			`INSERT INTO strokes (edit, recording, verb, start, stop, activity)
				SELECT edit, recording, verb, ?3, stop, activity FROM strokes WHERE recording = ?1 AND start < ?2 AND stop > ?3 ORDER BY id`,
			`UPDATE strokes SET stop = ?2 WHERE recording = ?1 AND start < ?2 AND stop > ?2 AND start < ?3`,
			`UPDATE strokes SET start = ?3 WHERE recording = ?1 AND start >= ?2 AND start < ?3 AND stop > ?3`,
			`DELETE FROM strokes WHERE recording = ?1 AND start >= ?2 AND stop <= ?3`,
			`DELETE FROM proposals WHERE recording = ?1 AND stop > ?2 AND start < ?3`,
		} {
			if err := tx.exec(statement, r.ID, span.Start, span.End); err != nil {
				return err
			}
		}
	}
	if err := tx.exec(`DELETE FROM sketches WHERE recording = ?`, r.ID); err != nil {
		return err
	}
	return r.Changed(tx)
}

func (r Recording) erase(tx Tx) error {
	if err := tx.exec(`DELETE FROM recordings WHERE id = ?`, r.ID); err != nil {
		return err
	}
	// An import that is still copying may yet add to the folder, and sweeps it itself.
	if err := tx.exec(`INSERT OR IGNORE INTO trash SELECT ?2 WHERE NOT EXISTS
		(SELECT 1 FROM queue WHERE import = ?1 AND state != 'failed')`, r.Import, r.Folder); err != nil {
		return err
	}
	// The import's report names folders and files, so it goes with its last recording.
	return tx.exec(`DELETE FROM imports WHERE id = ?1 AND stage = 'done' AND NOT EXISTS (SELECT 1 FROM recordings WHERE import = ?1)`, r.Import)
}
