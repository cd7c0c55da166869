package store

import (
	"cmp"
	"slices"

	"egolens/shared/diary"
)

// Holes returns the time deleted from the recording. Each piece's value is its
// hole's ID, and later holes have higher ones.
func (r Recording) Holes(tx Tx) (holes diary.Track[int64], err error) {
	var hole diary.Piece[int64]
	err = tx.each([]any{&hole.Start, &hole.End, &hole.Value}, func() error {
		holes = holes.Paint(hole.Span, hole.Value)
		return nil
	}, `SELECT start, stop, id FROM holes WHERE recording = ? ORDER BY id`, r.ID)
	return holes, err
}

// Filmed returns the time that a video's chapters hold, less what was deleted.
func (r Recording) Filmed(tx Tx) (filmed diary.Track[bool], err error) {
	files, err := r.Files(tx)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		filmed = filmed.Paint(file.Span, true)
	}
	holes, err := r.Holes(tx)
	for _, hole := range holes {
		filmed = filmed.Erase(hole.Span)
	}
	return filmed.Joined(), err
}

// Restore takes back the deletion of a span of video, which then has to be analysed
// again. The span is private, even on a day that is shared.
func (r Recording) Restore(tx Tx, span diary.Span) error {
	holes, err := r.Holes(tx)
	if err != nil || len(holes.Within(span)) == 0 {
		return err
	}
	// The remaining holes get new IDs below. The copies that they have already been cut
	// out of must get those IDs too, or they would be cut again.
	cut, err := queryColumn[int64](tx, `SELECT id FROM files WHERE recording = ?1 AND blanked != 0 AND NOT EXISTS (SELECT 1 FROM holes
		WHERE recording = ?1 AND holes.id > blanked AND holes.stop > files.start AND holes.start < files.start + duration)`, r.ID)
	err = cmp.Or(err, tx.exec(`DELETE FROM holes WHERE recording = ?`, r.ID), tx.exec(`DELETE FROM sampled WHERE recording = ?`, r.ID))
	for _, hole := range holes.Within(span) {
		err = cmp.Or(err, r.withhold(tx, hole.Span))
	}
	for _, hole := range holes.Erase(span) {
		err = cmp.Or(err, tx.exec(`INSERT INTO holes (recording, start, stop) VALUES (?, ?, ?)`, r.ID, hole.Start, hole.End))
	}
	return cmp.Or(err, r.Changed(tx), tx.exec(`UPDATE files SET blanked = coalesce((SELECT max(id) FROM holes WHERE recording = ?), blanked)
		WHERE id IN (SELECT value FROM json_each(?))`, r.ID, jsonList(cut)))
}

// UncutHoles returns the deleted time that one of the recording's videos still shows.
func (r Recording) UncutHoles(tx Tx, video File) (diary.Track[int64], error) {
	holes, err := r.Holes(tx)
	return slices.DeleteFunc(holes.Within(video.Span), func(hole diary.Piece[int64]) bool { return hole.Value <= video.LastCutHole }), err
}

// UncutVideos returns the IDs of the Library's copies of videos that still hold
// deleted time. An owner of 0 stands for every account.
func UncutVideos(tx Tx, owner int64) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT DISTINCT files.id FROM recordings
		CROSS JOIN holes ON holes.recording = recordings.id CROSS JOIN files ON files.recording = recordings.id
		WHERE kind = 'video' AND ?1 IN (0, recordings.owner) AND path NOT LIKE '/%' AND holes.id > blanked
		AND holes.stop > files.start AND holes.start < files.start + duration`, owner)
}

// SaveCut replaces a video's copy with the one at path, out of which the holes up to
// lastHole have been cut. It returns ErrNoRow if the video was deleted or replaced since it was read.
func (f File) SaveCut(tx Tx, path string, hash []byte, lastHole int64) error {
	_, err := queryValue[int64](tx, `UPDATE files SET path = ?, blanked = ?, cut_hash = ? WHERE id = ? AND path = ? RETURNING id`,
		path, lastHole, hash, f.ID, f.Path)
	return cmp.Or(err, Discard(tx, f.Path))
}
