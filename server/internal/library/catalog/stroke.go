package catalog

import (
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Strokes returns, in order, the parts of the recording's strokes that lie in a
// span, with their activities as they are named now. Coder is 0 for the labels
// that count, or the account that coded blind.
func (r Recording) Strokes(tx store.Tx, span diary.Span, coder int64) ([]diary.Stroke, error) {
	strokes, err := store.All(tx, func(s *diary.Stroke) []any { return []any{&s.Verb, &s.Start, &s.End, &s.Activity, &s.By, &s.Edit} },
		`SELECT verb, max(start, ?2), min(stop, ?3), activity, coalesce(name, 'a deleted account'), edit
		FROM strokes JOIN edits ON edits.id = edit LEFT JOIN accounts ON accounts.id = author
		WHERE recording = ?1 AND stop > ?2 AND start < ?3 AND NOT undone AND coalesce(coder, 0) = ?4
		ORDER BY edit, strokes.id`, r.ID, span.Start, span.End, coder)
	if err != nil || len(strokes) == 0 {
		return nil, err
	}
	return strokes, applyRenames(tx, r.Owner, strokes)
}

// AddStroke stores a stroke on the recording.
func (r Recording) AddStroke(tx store.Tx, s diary.Stroke) error {
	return tx.Exec(`INSERT INTO strokes (edit, recording, verb, start, stop, activity) VALUES (?, ?, ?, ?, ?, ?)`,
		s.Edit, r.ID, s.Verb, s.Start, s.End, s.Activity)
}

// LastEdit returns the number of the latest edit of an account's labels.
func LastEdit(tx store.Tx, owner int64) (int64, error) {
	return store.Value[int64](tx, `SELECT coalesce(max(id), 0) FROM edits WHERE owner = ?`, owner)
}
