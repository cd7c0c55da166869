package ingest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/footage"
)

// Options say what to import, and how.
type Options struct {
	// Paths are absolute. An upload has none.
	Paths []string `json:"paths"`
	// Except are files within Paths that the caller reads itself, such as label files.
	Except []string `json:"-"`
	// Files is how many files an upload is going to have, or 0 if that is not known.
	Files int `json:"files"`
	// Date is for files that hold none.
	Date diary.Date `json:"date"`
	// Zone is where the camera's clock was set: an IANA name or an offset such
	// as +01:00. Empty means this machine's.
	Zone string `json:"zone"`
	// InPlace refers to the files where they are, and makes no copies.
	InPlace bool `json:"inPlace"`
	// Again brings back files that were deleted from the Library.
	Again bool `json:"again"`
}

// text returns the options as they are stored. JSON would spoil a path that is
// not UTF-8, so such a one is quoted first.
func (o Options) text() string {
	o.Paths = slices.Clone(o.Paths)
	for i, path := range o.Paths {
		if !utf8.ValidString(path) {
			o.Paths[i] = strconv.Quote(path)
		}
	}
	text, _ := json.Marshal(o)
	return string(text)
}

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

// job is an import.
type job struct {
	id, owner int64
	Options
	stage Stage
}

// findJob returns store.ErrNoRow once the import is gone.
func findJob(tx store.Tx, id int64) (job, error) {
	var options []byte
	j, err := store.One(tx, func(j *job) []any { return []any{&j.id, &j.owner, &options, &j.stage} },
		`SELECT id, owner, options, stage FROM imports WHERE id = ?`, id)
	if err != nil {
		return j, err
	}
	err = json.Unmarshal(options, &j.Options)
	for i, path := range j.Paths {
		if unquoted, err := strconv.Unquote(path); err == nil {
			j.Paths[i] = unquoted
		}
	}
	return j, err
}

// folder holds the import's copies. Nothing else writes there.
func (j job) folder() string { return fmt.Sprintf("%s/%d", catalog.OwnerFolder(j.owner), j.id) }

// advance counts work done. It returns store.ErrNoRow if the import was dismissed.
func (j job) advance(tx store.Tx, steps int) error {
	_, err := store.Value[int64](tx, `UPDATE imports SET progress = progress + ? WHERE id = ? AND stage != ? RETURNING id`, steps, j.id, dismissed)
	return err
}

// item is a file in an import's queue.
type item struct {
	id         int64
	path, name string
	size       int64
	date       diary.Date
	// capture is nil until it has been read.
	capture *footage.Capture
}

func (it item) isFootage() bool { return footage.KindOf(it.name) != footage.Other }

func items(tx store.Tx, id int64, state string) (items []item, err error) {
	var (
		it      item
		capture []byte
	)
	err = tx.Each([]any{&it.id, &it.path, &it.name, &it.size, &it.date, &capture}, func() error {
		if items = append(items, it); len(capture) == 0 {
			return nil
		}
		return json.Unmarshal(capture, &items[len(items)-1].capture)
	}, `SELECT id, path, name, size, date, capture FROM queue WHERE import = ? AND state = ? ORDER BY id`, id, state)
	return items, err
}

func (j job) enqueue(tx store.Tx, it item) error {
	return tx.Exec(`REPLACE INTO queue (import, path, name, size, date) VALUES (?, ?, ?, ?, ?)`, j.id, it.path, it.name, it.size, j.Date)
}
