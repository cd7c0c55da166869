package store

// Copy is one of the Library's copies of footage.
type Copy struct {
	// Name is the original's name, and Owner that of its account or wearer.
	Path, Name, Owner string
	// Hash is as File.CopyHash returns it.
	Hash []byte
}

// Copies returns all of the Library's copies of footage.
func Copies(tx Tx) ([]Copy, error) {
	return queryAll(tx, func(c *Copy) []any { return []any{&c.Path, &c.Name, &c.Owner, &c.Hash} },
		`SELECT path, files.name, `+ownerName+`, `+copyHash+` FROM files JOIN owners ON owners.id = owner
		WHERE path NOT LIKE '/%' ORDER BY files.id`)
}

// CountInPlace returns the number of files that the Library refers to in their owners' archives.
func CountInPlace(tx Tx) (int, error) {
	return queryValue[int](tx, `SELECT count(*) FROM files WHERE path LIKE '/%'`)
}

// TrimForBackup deletes what a backup leaves behind: sessions, sign-in links,
// and the uploads that are not yet in the Library.
func TrimForBackup(tx Tx) error {
	return tx.exec(`DELETE FROM queue WHERE path NOT LIKE '/%' AND state != 'failed'; DELETE FROM sessions; DELETE FROM links`)
}
