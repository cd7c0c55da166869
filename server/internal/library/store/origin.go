package store

import (
	"path"
)

// AddOrigin notes that the file was imported from a path with forward slashes.
func (f File) AddOrigin(tx Tx, from string) error {
	return tx.exec(`INSERT OR IGNORE INTO origins (file, folder) VALUES (?, ?)`, f.ID, path.Dir(from))
}

// Origin returns a folder that the file was imported from, or "" if version 0.1.0 imported it.
func (f File) Origin(tx Tx) (string, error) {
	return queryValue[string](tx, `SELECT coalesce(min(folder), '') FROM origins WHERE file = ?`, f.ID)
}

// Origins returns the folders that the recording's files were imported from, by
// the files' IDs. A file that version 0.1.0 imported has none.
func (r Recording) Origins(tx Tx) (map[int64][]string, error) {
	var (
		file    int64
		folder  string
		origins = map[int64][]string{}
	)
	return origins, tx.each([]any{&file, &folder}, func() error {
		origins[file] = append(origins[file], folder)
		return nil
	}, `SELECT file, folder FROM files JOIN origins ON file = id WHERE recording = ?`, r.ID)
}

// ImportTitle returns the name of the folder that the recording's import began with, or "".
func (r Recording) ImportTitle(tx Tx) (string, error) {
	return queryValue[string](tx, `SELECT coalesce((SELECT title FROM imports WHERE id = ?), '')`, r.Import)
}
