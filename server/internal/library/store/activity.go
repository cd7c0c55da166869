package store

// Activities returns an account's code book, in its order.
func Activities(tx Tx, owner int64) ([]string, error) {
	return queryColumn[string](tx, `SELECT name FROM activities WHERE owner = ? ORDER BY id`, owner)
}

// AddActivity puts a name at the end of an account's code book, unless it is there already.
func AddActivity(tx Tx, owner int64, name string) error {
	return tx.exec(`INSERT OR IGNORE INTO activities (owner, name) VALUES (?, ?)`, owner, name)
}

// RemoveActivity takes a name out of an account's code book.
func RemoveActivity(tx Tx, owner int64, name string) error {
	return tx.exec(`DELETE FROM activities WHERE owner = ? AND name = ?`, owner, name)
}
