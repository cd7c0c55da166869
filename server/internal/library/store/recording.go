package store

import (
	"cmp"
	"fmt"
	"time"

	"egolens/shared/diary"
)

// Kind is what a recording consists of.
type Kind string

// The kinds.
const (
	Photos Kind = "photos"
	Video  Kind = "video"
	// Words is no recording's kind. It marks the model that proposes for both, from the index.
	Words Kind = "words"
)

// Recording is one camera's photos of one date, or one video with its chapters.
type Recording struct {
	ID, Owner, Import int64
	// Study is that of an owner who is a wearer, and otherwise 0. Held says that only that wearer may see it.
	Study int64
	Held  bool
	diary.Span
	// Folder is where its first copies went.
	Folder string
	Kind   Kind
	Name   string
	// Untimed is set if its files hold no time of day.
	Untimed bool

	Zone string
	// Correction is the milliseconds that its owner has added to the camera's clock.
	Correction int64
	// Shift turns the camera's clock, read as UTC, into the recording's times.
	// It is one number, so a camera that runs through a clock change stays in order.
	Shift int64

	// Changes counts the changes to its moments and vectors. CutChanges is what
	// that count was when its events were last cut.
	Changes, CutChanges int64
	// Proposer is the ID of the Proposers that its proposals come from, or 0.
	Proposer int64
	// IndexStage is the stage that it last reached, and Indexed counts its moments in the index.
	IndexStage IndexStage
	Indexed    int
	// Previewed says that a video has had its preview since it last grew.
	Previewed bool
}

const selectRecordings = `SELECT id, owner, import, start, stop, folder, kind, name, untimed,
	zone, correction, shift, changes, cut, proposer, index_stage, indexed, previewed = stop - start AND previewed > 0,
	held, coalesce((SELECT study FROM owners WHERE owners.id = owner), 0) FROM recordings `

func (r *Recording) fields() []any {
	return []any{&r.ID, &r.Owner, &r.Import, &r.Start, &r.End, &r.Folder, &r.Kind, &r.Name, &r.Untimed,
		&r.Zone, &r.Correction, &r.Shift, &r.Changes, &r.CutChanges, &r.Proposer, &r.IndexStage, &r.Indexed, &r.Previewed, &r.Held, &r.Study}
}

// Book returns the owner of the code book and the models that the recording uses.
func (r Recording) Book() int64 { return cmp.Or(r.Study, r.Owner) }

// FootageFolder holds every account's folder.
const FootageFolder = "footage"

// OwnerFolder names the folder that holds all of an owner's files.
func OwnerFolder(owner int64) string { return fmt.Sprintf("%s/%d", FootageFolder, owner) }

// FindRecording returns the recording of an ID.
func FindRecording(tx Tx, id int64) (Recording, error) {
	return queryOne(tx, (*Recording).fields, selectRecordings+`WHERE id = ?`, id)
}

// RecordingIn returns the recording whose copies a folder holds.
func RecordingIn(tx Tx, folder string) (Recording, error) {
	return queryOne(tx, (*Recording).fields, selectRecordings+`WHERE folder = ?`, folder)
}

// Recordings returns an owner's recordings that overlap a span: photos before
// video, and each kind in time order. Those of a study are its wearers'.
func Recordings(tx Tx, owner int64, span diary.Span) ([]Recording, error) {
	return queryAll(tx, (*Recording).fields,
		selectRecordings+`WHERE owner IN `+under+` AND stop > ?2 AND start < ?3 ORDER BY kind, start, id`, owner, span.Start, span.End)
}

// ImportedBy returns the recordings of an import, in time order.
func ImportedBy(tx Tx, id int64) ([]Recording, error) {
	return queryAll(tx, (*Recording).fields, selectRecordings+`WHERE import = ? ORDER BY start, id`, id)
}

// Kinds returns the kinds of recording that an owner has.
func Kinds(tx Tx, owner int64) ([]Kind, error) {
	return queryColumn[Kind](tx, `SELECT DISTINCT kind FROM recordings WHERE owner IN `+under, owner)
}

// Insert adds the recording, and sets its ID.
func (r *Recording) Insert(tx Tx) (err error) {
	r.ID, err = queryValue[int64](tx, `INSERT INTO recordings (owner, import, start, stop, folder, kind, name, untimed, zone, shift)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		r.Owner, r.Import, r.Start, r.End, r.Folder, r.Kind, r.Name, r.Untimed, r.Zone, r.Shift)
	return err
}

// Changed notes that the recording's moments or vectors have changed, so that
// its events and proposals are out of date.
func (r Recording) Changed(tx Tx) error {
	return tx.exec(`UPDATE recordings SET changes = changes + 1, proposer = 0 WHERE id = ?`, r.ID)
}

// FinishPreview notes that the video has its preview, for the length that it had when it was read.
// As with Sampling.Finish, its owner's models are then out of date, or yet to be made.
func (r Recording) FinishPreview(tx Tx) error {
	return cmp.Or(tx.exec(`UPDATE recordings SET previewed = ? WHERE id = ?`, r.Len(), r.ID), r.Changed(tx), Revise(tx, r.Owner))
}

// Location is the recording's zone.
func (r Recording) Location() *time.Location {
	zone, err := LoadZone(r.Zone)
	if err != nil { // it was valid when stored; this machine's zone data is older
		return time.UTC
	}
	return zone
}

// Dates lists the dates that a span touches, in the recording's zone.
func (r Recording) Dates(span diary.Span) []diary.Date {
	var dates []diary.Date
	zone := r.Location()
	for date := diary.DateAt(span.Start, zone); date <= diary.DateAt(span.End-1, zone); date = date.Add(1) {
		dates = append(dates, date)
	}
	return dates
}

// On returns the part of the recording that falls on a date in its zone.
func (r Recording) On(date diary.Date) diary.Span { return r.Intersect(date.In(r.Location())) }

// StartWith returns when the recording would begin with another zone and correction.
func (r Recording) StartWith(zone *time.Location, correction int64) int64 {
	shift := func(zone *time.Location, correction int64) int64 {
		return correction + ShiftIn(zone, time.UnixMilli(r.Start-r.Shift+correction).UTC())
	}
	return r.Start + shift(zone, correction) - shift(r.Location(), r.Correction)
}

// Move has the recording, and all that is timed by it, begin at another time.
// It notes the zone and the correction that account for this.
func (r Recording) Move(tx Tx, zone *time.Location, correction, start int64) error {
	move := start - r.Start
	for _, update := range []string{
		`UPDATE files SET start = start + ?1 WHERE recording = ?2`,
		`UPDATE moments SET time = time + ?1 WHERE recording = ?2`,
		`UPDATE stretches SET start = start + ?1, stop = stop + ?1 WHERE recording = ?2`,
		`UPDATE strokes SET start = start + ?1, stop = stop + ?1 WHERE recording = ?2`,
		`UPDATE proposals SET start = start + ?1, stop = stop + ?1 WHERE recording = ?2`,
		`UPDATE holes SET start = start + ?1, stop = stop + ?1 WHERE recording = ?2`,
		`UPDATE recordings SET start = start + ?1, stop = stop + ?1, shift = shift + ?1,
			changes = changes + 1, cut = cut + 1 WHERE id = ?2`,
	} {
		if err := tx.exec(update, move, r.ID); err != nil {
			return err
		}
	}
	if err := tx.exec(`UPDATE recordings SET zone = ?, correction = ?, untimed = 0 WHERE id = ?`, zone.String(), correction, r.ID); err != nil {
		return err
	}
	return Revise(tx, r.Owner)
}
