package ingest

import (
	"encoding/json"
	"slices"
	"strconv"
	"unicode/utf8"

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
type Stage = store.Stage

// The stages, as package store describes them.
const (
	Receiving = store.Receiving
	Copying   = store.Copying
	Analysing = store.Analysing
	Asking    = store.Asking
	Done      = store.Done
)

// job is an import with its options decoded.
type job struct {
	store.Import
	Options
}

// findJob returns store.ErrNoRow once the import is gone.
func findJob(tx store.Tx, id int64) (j job, err error) {
	if j.Import, err = store.FindImport(tx, id); err != nil {
		return j, err
	}
	err = json.Unmarshal([]byte(j.Settings), &j.Options)
	for i, path := range j.Paths {
		if unquoted, err := strconv.Unquote(path); err == nil {
			j.Paths[i] = unquoted
		}
	}
	return j, err
}

// enqueue adds a file to the queue, with the date that the options give.
func (j job) enqueue(tx store.Tx, it store.QueuedFile) error {
	it.Date = j.Date
	return j.Enqueue(tx, it)
}

func isFootage(it store.QueuedFile) bool { return footage.KindOf(it.Name) != footage.Other }
