package store

import (
	"context"
	"fmt"
	"time"
)

// Stage is how far an import has come.
type Stage string

// The stages. From Analysing on, the card is no longer needed.
const (
	Receiving Stage = "receiving" // awaits uploads
	Copying   Stage = "copying"
	Analysing Stage = "analysing"
	Asking    Stage = "asking" // awaits the dates of its undated folders
	Done      Stage = "done"

	dismissed Stage = "dismissed" // awaits the removal of what it left unfinished
)

// Import is the work of bringing a card, a folder or an upload into an account.
type Import struct {
	ID, Owner int64
	Stage     Stage
	// Settings is the JSON of ingest.Options. Queries here read its paths and files.
	Settings string
}

// FindImport returns the import of an ID.
func FindImport(tx Tx, id int64) (Import, error) {
	return queryOne(tx, func(i *Import) []any { return []any{&i.ID, &i.Owner, &i.Stage, &i.Settings} },
		`SELECT id, owner, stage, options FROM imports WHERE id = ?`, id)
}

// ActiveImports returns the IDs of an account's imports that are neither done nor waiting for a date.
func ActiveImports(tx Tx, owner int64) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT id FROM imports WHERE owner = ? AND stage NOT IN (?, ?)`, owner, Asking, Done)
}

// RunnableImports returns the IDs of the imports that have work to do, and have not stopped with an error.
func RunnableImports(tx Tx) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT id FROM imports WHERE stage IN (?, ?, ?) AND error = '' ORDER BY id`, Copying, Analysing, dismissed)
}

// RetryImports clears the error of every import that has stopped short.
func RetryImports(tx Tx) error { return tx.exec(`UPDATE imports SET error = '' WHERE error != ''`) }

// CloseIdleUploads moves on to Copying the imports whose last upload came before
// a time, apart from those with the IDs in busy. It writes only if there are any.
func CloseIdleUploads(ctx context.Context, db *DB, before time.Time, busy []int64) error {
	const idle = ` WHERE stage = ? AND touched < ? AND id NOT IN (SELECT value FROM json_each(?))`
	args := []any{Receiving, before.UnixMilli(), jsonList(busy)}
	found, err := Read(ctx, db, func(tx Tx) (bool, error) {
		return queryValue[bool](tx, `SELECT count(*) > 0 FROM imports`+idle, args...)
	})
	if !found {
		return err
	}
	return db.exec(ctx, `UPDATE imports SET stage = 'copying'`+idle, args...)
}

// Folder names the folder of the import's copies. Nothing else writes there.
func (i Import) Folder() string { return fmt.Sprintf("%s/%d", OwnerFolder(i.Owner), i.ID) }

// Insert adds the import, and sets its ID.
func (i *Import) Insert(tx Tx, title string, now time.Time) (err error) {
	i.ID, err = queryValue[int64](tx, `INSERT INTO imports (owner, title, options, stage, touched) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		i.Owner, title, i.Settings, i.Stage, now.UnixMilli())
	return err
}

// Restart takes the ID of the owner's unfinished import of the same paths, and
// starts that import over. It returns ErrNoRow if there is none.
func (i *Import) Restart(tx Tx, now time.Time) (err error) {
	i.ID, err = queryValue[int64](tx, `UPDATE imports SET options = ?2, stage = ?3, touched = ?4, error = '',
		added = 0, known = 0, deleted = 0, mended = 0, restored = 0, byproducts = 0
		WHERE owner = ?1 AND stage NOT IN (?5, ?6) AND options ->> '$.paths[0]' IS NOT NULL AND options -> 'paths' = ?2 -> 'paths' RETURNING id`,
		i.Owner, i.Settings, i.Stage, now.UnixMilli(), Done, dismissed)
	if err != nil {
		return err
	}
	return tx.exec(`DELETE FROM queue WHERE import = ? AND state != ?`, i.ID, Failed)
}

// Delete deletes the import and its queue. Its recordings stay.
func (i Import) Delete(tx Tx) error { return tx.exec(`DELETE FROM imports WHERE id = ?`, i.ID) }

// Resume moves the import to Copying, and clears its error.
func (i Import) Resume(tx Tx) error {
	return tx.exec(`UPDATE imports SET stage = ?, error = '' WHERE id = ?`, Copying, i.ID)
}

// Dismiss empties the import's queue, and marks the import for deletion.
func (i Import) Dismiss(tx Tx) error {
	return tx.exec(`DELETE FROM queue WHERE import = ?; UPDATE imports SET stage = ?, error = '' WHERE id = ?`, i.ID, dismissed, i.ID)
}

// Dismissed reports whether the import had been dismissed when it was read.
func (i Import) Dismissed() bool { return i.Stage == dismissed }

// MoveTo begins the next stage, unless the stage has changed since the import was read.
// An import that is done forgets its paths, which may name files that are deleted later.
func (i Import) MoveTo(tx Tx, next Stage) error {
	return tx.exec(`UPDATE imports SET stage = ?1, options = iif(?1 = ?2, json_remove(options, '$.paths'), options), progress = 0, total = 0
		WHERE id = ?3 AND stage = ?4`, next, Done, i.ID, i.Stage)
}

// SetError notes why the import has stopped short.
func (i Import) SetError(tx Tx, cause error) error {
	return tx.exec(`UPDATE imports SET error = ? WHERE id = ?`, cause.Error(), i.ID)
}

// SetTotal sets the number of steps in the import's stage, of which none is done yet.
func (i Import) SetTotal(tx Tx, steps int) error {
	return tx.exec(`UPDATE imports SET progress = 0, total = ? WHERE id = ?`, steps, i.ID)
}

// Advance counts steps that are done. It returns ErrNoRow if the import was dismissed.
func (i Import) Advance(tx Tx, steps int) error {
	_, err := queryValue[int64](tx, `UPDATE imports SET progress = progress + ? WHERE id = ? AND stage != ? RETURNING id`, steps, i.ID, dismissed)
	return err
}

// Count adds to the import's counts. Added may be negative.
func (i Import) Count(tx Tx, c Counts) error {
	return tx.exec(`UPDATE imports SET added = max(0, added + ?), known = known + ?, deleted = deleted + ?,
		byproducts = byproducts + ?, mended = mended + ?, restored = restored + ?, lapses = lapses + ? WHERE id = ?`,
		c.Added, c.Known, c.Deleted, c.ByProducts, c.Mended, c.Restored, c.Lapses, i.ID)
}

// CountUpload notes that a file has arrived. The import takes the title if it still has the placeholder.
func (i Import) CountUpload(tx Tx, placeholder, title string, now time.Time) error {
	return tx.exec(`UPDATE imports SET stage = ?, touched = ?, title = iif(title = ?, ?, title), total = total + 1 WHERE id = ?`,
		Receiving, now.UnixMilli(), placeholder, title, i.ID)
}

// Adopt makes the import responsible for analysing the recordings with these IDs.
func (i Import) Adopt(tx Tx, recordings ...int64) error {
	return tx.exec(`UPDATE recordings SET import = ? WHERE id IN (SELECT value FROM json_each(?))`, i.ID, jsonList(recordings))
}

// PathsInUse returns the paths that must stay in the import's folder: its copies, and the files still to be imported.
func (i Import) PathsInUse(tx Tx) ([]string, error) {
	return queryColumn[string](tx, `SELECT path FROM files WHERE owner = ? AND path GLOB ?
		UNION ALL SELECT path FROM queue WHERE import = ? AND state != ?`, i.Owner, i.Folder()+"/*", i.ID, Failed)
}
