package library

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
)

var errLater = errors.ErrUnsupported

// Work does the Library's background work until ctx ends: imports, whichever
// process began them, and learning.
func (l *Library) Work(ctx context.Context, ex extract.Extractor, log *slog.Logger) { <-ctx.Done() }

// Day names one account's day.
type Day struct {
	// Owner is 0 for one's own.
	Owner int64      `json:"owner"`
	Date  diary.Date `json:"date"`
}

// Period is a range of one account's days. Both ends count, and an empty one is open.
type Period struct {
	// Owner is 0 for one's own. Of another's days, only those shared count.
	Owner int64      `json:"owner"`
	From  diary.Date `json:"from"`
	To    diary.Date `json:"to"`
}

// Access is what an account may do with a day.
type Access string

// The kinds of access.
const (
	Own      Access = "own"
	Labels   Access = "labels"   // see its events and labels
	Pictures Access = "pictures" // see its footage too, and change its labels
	Blind    Access = "blind"    // see its footage, and label it afresh without seeing anyone's labels
)

// Entry is a day in the calendar.
type Entry struct {
	Day
	OwnerName string `json:"ownerName"`
	Access    Access `json:"access"`
	// Wear, Labelled and Proposed are in minutes.
	Wear     float64 `json:"wear"`
	Labelled float64 `json:"labelled"`
	Proposed float64 `json:"proposed"`
	// Cover is a moment to show, or 0.
	Cover int64 `json:"cover"`
}

// Calendar lists every day that the account has or was given, in order of date.
func (u User) Calendar(ctx context.Context) ([]Entry, error) { return nil, errLater }

// Timeline is all that an account may see of a day.
type Timeline struct {
	Day
	// Span runs from midnight to midnight.
	diary.Span
	OwnerName string `json:"ownerName"`
	Access    Access `json:"access"`
	// Zone is an IANA name, or an offset such as +01:00.
	Zone string `json:"zone"`
	// Revision goes with edits, as Seen.
	Revision int64         `json:"revision"`
	Events   []diary.Event `json:"events"`
	Budget   diary.Budget  `json:"budget"`
	// Stale says that Propose has newer proposals to give.
	Stale bool `json:"stale"`
	// Analysing says that events and proposals await vectors.
	Analysing bool `json:"analysing"`
	// Recordings and Moments are empty without access to pictures.
	Recordings []Recording `json:"recordings"`
	Moments    []Moment    `json:"moments"`
	// Shares is for the owner only.
	Shares []Share `json:"shares"`
}

// Recording is one camera's photos of one date, or one video.
type Recording struct {
	ID int64 `json:"id"`
	diary.Span
	Kind string `json:"kind"` // photos or video
	Name string `json:"name"`
	Clock
	// Untimed marks a video whose file holds no time of day.
	Untimed bool    `json:"untimed"`
	Videos  []Video `json:"videos"`
}

// Clock says how to read a camera's clock.
type Clock struct {
	Zone string `json:"zone"`
	// Correction is the milliseconds to add to it.
	Correction int64 `json:"correction"`
}

// Video is one file of a recording.
type Video struct {
	ID int64 `json:"id"`
	diary.Span
	Name string `json:"name"`
}

// Moment is a photo, or one second of video.
type Moment struct {
	ID        int64    `json:"id"`
	Time      int64    `json:"time"`
	Recording int64    `json:"recording"`
	Tags      []string `json:"tags,omitzero"`
}

// Timeline returns a day with its moments.
func (u User) Timeline(ctx context.Context, day Day) (Timeline, error) { return Timeline{}, errLater }

// Events is Timeline without the moments: what changes with an edit.
func (u User) Events(ctx context.Context, day Day) (Timeline, error) { return Timeline{}, errLater }

// Propose learns from the latest labels, proposes for one day, and returns its Events.
func (u User) Propose(ctx context.Context, day Day) (Timeline, error) { return Timeline{}, errLater }

// SetClock changes how a recording's clock is read. Its labels move with it.
func (u User) SetClock(ctx context.Context, recording int64, clock Clock) error { return errLater }

// Thumbnail returns a moment as a small upright JPEG.
func (u User) Thumbnail(ctx context.Context, moment int64) ([]byte, error) { return nil, errLater }

// Picture returns a moment as a large upright JPEG, or as its thumbnail while
// the original is out of reach.
func (u User) Picture(ctx context.Context, moment int64) ([]byte, error) { return nil, errLater }

// Play opens a video in a form that browsers play, which it first makes if need be.
func (u User) Play(ctx context.Context, video int64) (*os.File, error) { return nil, errLater }

// Verb is what an Edit does.
type Verb string

// The verbs.
const (
	Label  Verb = "label"  // give each mark's span its activity; an empty one clears it
	Accept Verb = "accept" // the same, but only where no person has labelled
	Split  Verb = "split"  // cut at each mark's start
	Merge  Verb = "merge"  // make each mark's span one event, under its first label
)

// Edit is one change to labels, and one step to undo.
type Edit struct {
	// Day may lack its date when the marks are on one's own days.
	Day
	Verb  Verb   `json:"verb"`
	Marks []Mark `json:"marks"`
	// Seen is the Revision at which the editor last saw these labels.
	Seen int64 `json:"seen"`
	// Force overwrites after a Conflict.
	Force bool `json:"force"`
}

// Mark is a span and its activity.
type Mark struct {
	diary.Span
	Activity string `json:"activity"`
}

// Conflict is the error for an edit that would overwrite labels which someone
// else has given since the editor looked. Nothing was changed.
type Conflict struct {
	Theirs []diary.Event `json:"theirs"`
}

func (c *Conflict) Error() string { return "conflict" }

// Edit saves an edit and returns its number, for Undo.
func (u User) Edit(ctx context.Context, edit Edit) (int64, error) { return 0, errLater }

// Undo takes back one of the account's edits. Later edits stand.
func (u User) Undo(ctx context.Context, edit int64) error { return errLater }

// Redo restores an edit that was undone.
func (u User) Redo(ctx context.Context, edit int64) error { return errLater }

// SetTags replaces a moment's tags.
func (u User) SetTags(ctx context.Context, moment int64, tags []string) error { return errLater }

// Tags lists the tags on one's own moments.
func (u User) Tags(ctx context.Context) ([]string, error) { return nil, errLater }

// Activities lists an owner's code book in its order, then any other activity
// on the days that the account may see. Levels are joined by ";".
func (u User) Activities(ctx context.Context, owner int64) ([]string, error) { return nil, errLater }

// AddActivities extends one's code book.
func (u User) AddActivities(ctx context.Context, names []string) error { return errLater }

// RenameActivity renames an activity and those beneath it, in the code book and
// in every label. With a name already in use, it merges the two.
func (u User) RenameActivity(ctx context.Context, from, to string) error { return errLater }

// RemoveActivity takes an activity that no label uses out of the code book.
func (u User) RemoveActivity(ctx context.Context, name string) error { return errLater }

// Hit is an event, or the part of one around a moment, that a search found.
type Hit struct {
	Day
	diary.Event
	Zone string `json:"zone"`
	// Moment is one to show, or 0 without access to pictures.
	Moment int64 `json:"moment"`
	// Similarity runs up to 1, for Similar.
	Similarity float64 `json:"similarity,omitzero"`
}

// Filter picks events. Its zero value picks every clear one, in time order.
type Filter struct {
	Period
	// Activity also picks the activities beneath it.
	Activity string `json:"activity"`
	// Tag picks single moments.
	Tag string `json:"tag"`
	// Source is labelled, proposed, unlabelled or empty.
	Source string `json:"source"`
	// MinConfidence and MaxConfidence, if either is set, pick proposals.
	MinConfidence     float64 `json:"minConfidence"`
	MaxConfidence     float64 `json:"maxConfidence"`
	LeastCertainFirst bool    `json:"leastCertainFirst"`
	Offset            int     `json:"offset"`
	Limit             int     `json:"limit"`
}

// Found is one page of hits.
type Found struct {
	Hits  []Hit `json:"hits"`
	Total int   `json:"total"`
	// Revision goes with edits, as Seen.
	Revision int64 `json:"revision"`
}

// Search returns the events that pass a filter.
func (u User) Search(ctx context.Context, filter Filter) (Found, error) { return Found{}, errLater }

// Similar returns the events, of all one's own days, that hold the moments most
// like this one, best first.
func (u User) Similar(ctx context.Context, moment int64, limit int) (Found, error) {
	return Found{}, errLater
}

// Model describes a model that proposes labels.
type Model struct {
	ID       int64  `json:"id"`
	Kind     string `json:"kind"` // photos or video
	Name     string `json:"name"`
	Imported bool   `json:"imported"`
	// InUse is false for a learnt model while an imported one stands in for it.
	InUse      bool     `json:"inUse"`
	Activities []string `json:"activities"`
	Examples   int      `json:"examples"`
	Days       int      `json:"days"`
	// Accuracy is on labelled days that were held out in turn. It is nil until two are labelled.
	Accuracy *float64 `json:"accuracy"`
}

// Models lists one's models.
func (u User) Models(ctx context.Context) ([]Model, error) { return nil, errLater }

// ModelFile returns a model as the file that the Studio and the commands read.
func (u User) ModelFile(ctx context.Context, model int64) ([]byte, error) { return nil, errLater }

// ImportModel has a model file propose in place of the learnt one, until it is removed.
func (u User) ImportModel(ctx context.Context, name string, file io.Reader) error { return errLater }

// RemoveModel removes an imported model.
func (u User) RemoveModel(ctx context.Context, model int64) error { return errLater }

// Results is the time budgets of a period.
type Results struct {
	Days  []diary.Budget `json:"days"`
	Weeks []diary.Budget `json:"weeks"`
}

// Results adds up a period.
func (u User) Results(ctx context.Context, period Period) (Results, error) {
	return Results{}, errLater
}

// Export says what to write.
type Export struct {
	Period
	// Format is csv (episodes), minutes, epochs, oxford, elan or dataset.
	Format string `json:"format"`
	// Epoch is the seconds in each row of epochs; 0 means 30.
	Epoch int `json:"epoch"`
	// LabelledOnly leaves proposals out.
	LabelledOnly bool `json:"labelledOnly"`
	// Pictures makes a ZIP file of the dataset table and its footage.
	Pictures bool `json:"pictures"`
}

// FileName suggests a name for the export.
func (e Export) FileName() string { return "" }

// Export writes nothing if the request is refused.
func (u User) Export(ctx context.Context, w io.Writer, export Export) error { return errLater }

// LabelsImported says what became of a label file's rows.
type LabelsImported struct {
	Edit  int64 `json:"edit"`
	Added int   `json:"added"`
	// Skipped gives the reason for each other row.
	Skipped []string `json:"skipped"`
}

// ImportLabels reads episodes, epochs, an Oxford table, an ELAN file or a
// dataset table onto one's own footage, as one edit.
func (u User) ImportLabels(ctx context.Context, name string, file io.Reader) (LabelsImported, error) {
	return LabelsImported{}, errLater
}

// Share is one guest's access to a day.
type Share struct {
	Guest  int64  `json:"guest"`
	Name   string `json:"name"`
	Access Access `json:"access"`
}

// Share gives the named account access to one's own day. An empty access takes it away.
func (u User) Share(ctx context.Context, date diary.Date, guest string, access Access) error {
	return errLater
}

// Comparison sets a day's labels, as First, against one blind coder's, as Second.
type Comparison struct {
	Coder string `json:"coder"`
	diary.Agreement
}

// Compare returns a comparison for each blind coder of a day.
func (u User) Compare(ctx context.Context, day Day) ([]Comparison, error) { return nil, errLater }

// DeleteMoment deletes one's own photo, or second of video, from the disk.
func (u User) DeleteMoment(ctx context.Context, moment int64) error { return errLater }

// DeleteSpan deletes a time from one of one's recordings, or with 0 from all of them.
func (u User) DeleteSpan(ctx context.Context, span diary.Span, recording int64) error {
	return errLater
}

// DeleteAccount deletes an account and all that it owns. One may delete one's
// own, and an administrator any; the last administrator's goes last.
func (u User) DeleteAccount(ctx context.Context, account int64) error { return errLater }

// BeginImport begins an import, which Work carries out. Without options.Paths
// it awaits Upload. Only an administrator may name paths on the server.
func (u User) BeginImport(ctx context.Context, options ingest.Options) (int64, error) {
	return 0, errLater
}

// Upload adds a file to an import. Its name may hold folders.
func (u User) Upload(ctx context.Context, id int64, name string, size int64, file io.Reader) error {
	return errLater
}

// ResumeImport says that the uploads are complete, or that a stopped import should try again.
func (u User) ResumeImport(ctx context.Context, id int64) error { return errLater }

// DateImport gives the date of one of an import's undated folders.
func (u User) DateImport(ctx context.Context, id int64, folder string, date diary.Date) error {
	return errLater
}

// DismissImport stops an import and forgets its report. What it has added stays.
func (u User) DismissImport(ctx context.Context, id int64) error { return errLater }

// Imports reports on one's imports, the newest first.
func (u User) Imports(ctx context.Context) ([]ingest.Report, error) { return nil, errLater }
