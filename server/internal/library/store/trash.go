package store

import (
	"context"
	"errors"

	"egolens/server/internal/library/disk"
)

// Discard marks a file or a folder for EmptyTrash.
func Discard(tx Tx, name string) error {
	return tx.exec(`INSERT OR IGNORE INTO trash VALUES (?)`, name)
}

// EmptyTrash removes what was discarded from the disk. What it does not
// finish, the next call does.
func EmptyTrash(ctx context.Context, db *DB, files disk.Folder) error {
	names, err := Read(ctx, db, func(tx Tx) ([]string, error) {
		return queryColumn[string](tx, `SELECT path FROM trash`)
	})
	for _, name := range names {
		err = errors.Join(err, files.Remove(name))
	}
	if err == nil && len(names) > 0 {
		err = db.exec(ctx, `DELETE FROM trash WHERE path IN (SELECT value FROM json_each(?))`, jsonList(names))
	}
	return err
}
