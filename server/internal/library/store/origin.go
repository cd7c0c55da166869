package store

import (
	"path"

	"egolens/shared/diary"
)

// AddOrigin notes that the file was imported from a path with forward slashes.
func (f File) AddOrigin(tx Tx, from string) error {
	return tx.exec(`INSERT OR IGNORE INTO origins (file, folder) VALUES (?, ?)`, f.ID, path.Dir(from))
}

// Origin returns a folder that the file was imported from, or "" if version 0.1.0 imported it.
func (f File) Origin(tx Tx) (string, error) {
	return queryValue[string](tx, `SELECT coalesce(min(folder), '') FROM origins WHERE file = ?`, f.ID)
}

// Origin returns that of the recording's first file.
func (r Recording) Origin(tx Tx) (string, error) {
	return queryValue[string](tx, `SELECT coalesce(min(folder), '') FROM origins WHERE file = (SELECT min(id) FROM files WHERE recording = ?)`, r.ID)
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

// FolderSpans returns when each folder of an import was filmed, once for each recording that it has a part in.
func (i Import) FolderSpans(tx Tx) ([]diary.Piece[string], error) {
	return queryAll(tx, pieceFields[string], `SELECT min(files.start), max(files.start + duration), source FROM recordings
		JOIN (SELECT *, (SELECT min(folder) FROM origins WHERE file = id) AS source FROM files) AS files ON recording = recordings.id
		WHERE import = ? AND NOT untimed AND source IS NOT NULL GROUP BY recording, source`, i.ID)
}

// SetTogether stores the names of the import's folders that were filmed at the same time as another.
func (i Import) SetTogether(tx Tx, folders []string) error {
	return tx.exec(`UPDATE imports SET together = ? WHERE id = ?`, jsonList(folders), i.ID)
}

// Together returns what SetTogether stored.
func (i Import) Together(tx Tx) ([]string, error) {
	return queryColumn[string](tx, `SELECT value FROM imports, json_each(together) WHERE imports.id = ?`, i.ID)
}
