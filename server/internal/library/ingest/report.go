// Package ingest brings footage into the Library.
package ingest

import "egolens/shared/diary"

// Options say what to import, and how.
type Options struct {
	// Paths are absolute. An upload has none.
	Paths []string `json:"paths"`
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

// Stage is how far an import has come.
type Stage string

// The stages. From Analysing on, the card is no longer needed.
const (
	Receiving Stage = "receiving" // awaits uploads
	Copying   Stage = "copying"
	Analysing Stage = "analysing"
	Asking    Stage = "asking" // awaits the dates of its undated folders
	Done      Stage = "done"
)

// Report is the state of an import.
type Report struct {
	ID    int64  `json:"id"`
	Title string `json:"title"`
	Stage Stage  `json:"stage"`
	// Error says why it has stopped short, and is empty while it has not.
	Error string `json:"error"`
	// Progress runs from 0 to Total within the stage.
	Progress int `json:"progress"`
	Total    int `json:"total"`
	// Added, Known, Deleted and Failed count files: new ones, those that the
	// Library has, those deleted from it earlier, and bad ones.
	Added   int `json:"added"`
	Known   int `json:"known"`
	Deleted int `json:"deleted"`
	Failed  int `json:"failed"`
	// Problems has a line for each bad file.
	Problems []string  `json:"problems"`
	Undated  []Undated `json:"undated"`
	// Dates are the days that it has added to.
	Dates []diary.Date `json:"dates"`
}

// Undated is a folder whose files hold no date.
type Undated struct {
	Folder string `json:"folder"`
	Files  int    `json:"files"`
}
