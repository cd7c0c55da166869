package store

import (
	"bytes"
	"context"
	"encoding/json"
	"os"

	"egolens/server/internal/library/disk"
)

// RosterName is the file in a Library that says whose each folder of footage
// is. It is needed only once the database has been lost.
const RosterName = "accounts.json"

// WriteRoster brings the roster up to date with the accounts, and the wearers, whom it calls "study/code".
func WriteRoster(ctx context.Context, db *DB, files disk.Folder) error {
	// As a write, it takes its turn with other processes' changes to the accounts.
	return db.Write(ctx, func(tx Tx) error {
		roster, err := queryValue[[]byte](tx, `SELECT json_group_object(id, coalesce((SELECT title || '/' FROM owners s WHERE s.id = owners.study), '') || `+ownerName+`)
			FROM owners WHERE kind != 'study'`)
		if old, _ := os.ReadFile(files.Path(RosterName)); err != nil || bytes.Equal(old, roster) {
			return err
		}
		_, err = files.Put(ctx, RosterName, bytes.NewReader(roster))
		return err
	})
}

// ReadRoster returns the accounts' names by their folders' names, or nothing if
// the Library has no roster.
func ReadRoster(files disk.Folder) (names map[string]string) {
	roster, _ := os.ReadFile(files.Path(RosterName))
	_ = json.Unmarshal(roster, &names)
	return names
}
