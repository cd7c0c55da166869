package store

import (
	"cmp"

	"egolens/shared/diary"
)

// authorName is the name in a row of owners that may have been deleted. A study is the author of what two coders agreed on.
const authorName = `coalesce(iif(owners.kind = 'study', 'both coders', owners.name), 'a deleted account')`

// Edit is one change to an owner's labels. It consists of strokes, or of a rename.
type Edit struct {
	Owner, Author int64
	// Coder is the author of a blind edit, and 0 for any other. A study is the coder of what its model proposed for a blind day.
	Coder int64
	// Date is the day that was edited. It is empty if an owner edited several at once.
	Date diary.Date
}

// AddEdit stores an edit that has no strokes yet, and returns its ID.
func AddEdit(tx Tx, e Edit) (int64, error) {
	return queryValue[int64](tx, `INSERT INTO edits (owner, author, coder, date) VALUES (?, ?, nullif(?, 0), ?) RETURNING id`,
		e.Owner, e.Author, e.Coder, e.Date)
}

// FindEdit returns the edit of an ID, if this author made it.
func FindEdit(tx Tx, id, author int64) (Edit, error) {
	return queryOne(tx, func(e *Edit) []any { return []any{&e.Owner, &e.Author, &e.Coder, &e.Date} },
		`SELECT owner, author, coalesce(coder, 0), date FROM edits WHERE id = ? AND author = ?`, id, author)
}

// SetUndone undoes or redoes an edit.
func SetUndone(tx Tx, edit int64, undone bool) error {
	return cmp.Or(tx.exec(`UPDATE edits SET undone = ? WHERE id = ?`, undone, edit), followRename(tx, edit))
}

// EditedSpans returns the span of each of an edit's strokes, with its recording's ID as the value.
func EditedSpans(tx Tx, edit int64) ([]diary.Piece[int64], error) {
	return queryAll(tx, pieceFields[int64], `SELECT start, stop, recording FROM strokes WHERE edit = ?`, edit)
}

// Coders returns the IDs of the accounts that have coded some of a span of the recording blind.
func (r Recording) Coders(tx Tx, span diary.Span) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT DISTINCT coder FROM strokes JOIN edits ON edits.id = edit
		WHERE recording = ? AND stop > ? AND start < ? AND coder IS NOT NULL AND NOT undone`, r.ID, span.Start, span.End)
}

// Authors returns the ID and name of each of some accounts once, in order of name. Deleted accounts come last.
func Authors(tx Tx, ids []int64) ([]Account, error) {
	return queryAll(tx, func(a *Account) []any { return []any{&a.ID, &a.Name} },
		`SELECT DISTINCT value, `+authorName+` FROM json_each(?) LEFT JOIN owners ON owners.id = value
		ORDER BY name NULLS LAST, value`, jsonList(ids))
}

// Strokes returns, in order, the parts of the recording's strokes that lie in a
// span, with their activities as they are named now. Coder is 0 for the labels
// that count, or the account that coded blind.
func (r Recording) Strokes(tx Tx, span diary.Span, coder int64) ([]diary.Stroke, error) {
	strokes, err := queryAll(tx, func(s *diary.Stroke) []any {
		return []any{&s.Verb, &s.Start, &s.End, &s.Activity, &s.By, &s.ByOwner, &s.Edit}
	},
		`SELECT verb, max(start, ?2), min(stop, ?3), activity, `+authorName+`, author IS edits.owner, edit
		FROM strokes JOIN edits ON edits.id = edit LEFT JOIN owners ON owners.id = author
		WHERE recording = ?1 AND stop > ?2 AND start < ?3 AND NOT undone AND coalesce(coder, 0) = ?4
		ORDER BY edit, strokes.id`, r.ID, span.Start, span.End, coder)
	if err != nil || len(strokes) == 0 {
		return nil, err
	}
	return strokes, applyRenames(tx, r.Book(), strokes)
}

// CombinedStrokes returns the strokes on some recordings' footage within a span, as one series.
func CombinedStrokes(tx Tx, recordings []Recording, span func(Recording) diary.Span, coder int64) ([]diary.Stroke, error) {
	byRecording := make([][]diary.Stroke, len(recordings))
	for i, r := range recordings {
		r.Span = span(r)
		strokes, err := r.Strokes(tx, r.Span, coder)
		if err != nil {
			return nil, err
		}
		if byRecording[i], err = r.OnFootage(tx, strokes); err != nil {
			return nil, err
		}
	}
	return diary.Combine(byRecording), nil
}

// OnFootage returns the parts of some strokes that the recording has footage for.
func (r Recording) OnFootage(tx Tx, strokes []diary.Stroke) (parts []diary.Stroke, _ error) {
	running := diary.Track[diary.Visibility]{{Span: r.Span}}
	if len(strokes) > 0 && r.CutChanges == r.Changes { // or else its pauses are not known yet
		stretches, err := r.Stretches(tx, r.Span)
		if err != nil {
			return nil, err
		}
		for i := range stretches {
			stretches[i].Value = ""
		}
		running = stretches.Joined()
	}
	for _, stroke := range strokes {
		for _, part := range running.Within(stroke.Span) {
			stroke.Span = part.Span
			parts = append(parts, stroke)
		}
	}
	return parts, nil
}

// AddStroke stores a stroke on the recording.
func (r Recording) AddStroke(tx Tx, s diary.Stroke) error {
	return tx.exec(`INSERT INTO strokes (edit, recording, verb, start, stop, activity) VALUES (?, ?, ?, ?, ?, ?)`,
		s.Edit, r.ID, s.Verb, s.Start, s.End, s.Activity)
}

// LastEdit returns the number of the latest edit of an owner's labels.
func LastEdit(tx Tx, owner int64) (int64, error) {
	return queryValue[int64](tx, `SELECT coalesce(max(id), 0) FROM edits WHERE owner = ?`, owner)
}
