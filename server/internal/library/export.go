package library

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// Formats lists the formats of exports.
var Formats = []string{"csv", "minutes", "epochs", "oxford", "elan", "dataset"}

// The usual and the longest epoch, in seconds.
const (
	DefaultEpoch = 30
	MaxEpoch     = 3600
)

// Export says what to write.
type Export struct {
	Period
	// Recording, unless 0, narrows the period to the time of one recording.
	Recording int64 `json:"recording"`
	// Format is csv (episodes), minutes, epochs, oxford, elan or dataset.
	Format string `json:"format"`
	// Epoch is the seconds in each row of epochs; 0 means DefaultEpoch.
	Epoch int `json:"epoch"`
	// LabelledOnly leaves proposals out, as oxford and dataset always do.
	LabelledOnly bool `json:"labelledOnly"`
	// Pictures makes a ZIP file of the dataset table and its footage.
	Pictures bool `json:"pictures"`
	// Obscured has those pictures blurred.
	Obscured bool `json:"obscured"`
	// Level, unless 0, cuts each activity to so many levels of the code book.
	Level int `json:"level"`
	// WholeStudy takes every wearer of the study that the user works within, and not Owner.
	WholeStudy bool `json:"wholeStudy"`
	// Blind has a whole study's csv hold what Reliability compares, in place of the labels that count.
	Blind bool `json:"blind"`
	// ValidWear adds a column to minutes, which says whether a day has so many minutes
	// of wear. A study's export always has it, by the study's own rule unless this is given.
	ValidWear *float64 `json:"validWear"`
}

// IsArchive reports whether the export is a ZIP file. Two formats have no
// place for a wearer's code, so a study has a file of them for each wearer.
func (e Export) IsArchive() bool {
	return e.Pictures || e.WholeStudy && (e.Format == "oxford" || e.Format == "elan")
}

// FileName suggests a name for the export.
func (e Export) FileName() string {
	name, extension := e.Format, ".csv"
	switch e.Format {
	case "csv":
		name = "episodes"
	case "elan":
		name, extension = "episodes", ".eaf"
	}
	if e.Blind {
		name = "blind-labels"
	}
	if e.IsArchive() {
		extension = ".zip"
	}
	parts := slices.Compact([]string{"egolens", name, string(e.From), string(e.To)})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-") + extension
}

func (e Export) validate() error {
	switch {
	case !slices.Contains(Formats, e.Format):
		return fault.Invalid.Errorf("%q is not a format; use one of %s", e.Format, strings.Join(Formats, ", "))
	case e.Epoch < 0 || e.Epoch > MaxEpoch:
		return fault.Invalid.Errorf("an epoch lasts 1 to %d seconds, not %d; choose another length", MaxEpoch, e.Epoch)
	case e.Pictures && e.Format != "dataset":
		return fault.Invalid.Errorf("only the format dataset can hold pictures; choose it, or leave the pictures out")
	case e.Obscured && !e.Pictures:
		return fault.Invalid.Errorf("only an export with pictures can be obscured; include them")
	case e.Blind && (!e.WholeStudy || e.Format != "csv"):
		return fault.Invalid.Errorf("blind labels are exported for a whole study, in the format csv; choose those")
	case e.ValidWear != nil:
		return cmp.Or(checkLevel(e.Level), checkValidWear(*e.ValidWear))
	}
	return checkLevel(e.Level)
}

// Export writes nothing if the request is refused.
func (u User) Export(ctx context.Context, w io.Writer, export Export) error {
	if err := export.validate(); err != nil {
		return err
	}
	u.obscured = u.obscured || export.Obscured
	// These formats cannot mark a proposal, which would pass for a person's label.
	export.LabelledOnly = export.LabelledOnly || export.Blind || export.Format == "oxford" || export.Format == "dataset"
	if !export.LabelledOnly {
		grants, err := store.Read(ctx, u.lib.db, func(tx store.Tx) ([]grant, error) { return u.exportedDays(tx, export) })
		if err := cmp.Or(err, u.lib.refresh(ctx, proposedFor(grants), always)); err != nil {
			return err
		}
	}
	// All is read first, so that a slow download holds no transaction open.
	var logged []LogEntry
	write, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (writer, error) {
		grants, err := u.exportedDays(tx, export)
		if err != nil {
			return nil, err
		}
		for _, g := range grants {
			logged = append(logged, g.exporting(export.description()))
		}
		if export.IsArchive() && !export.Pictures {
			return u.archiveWriter(ctx, tx, export, grants)
		}
		return u.writer(ctx, tx, export, grants)
	})
	if err == nil {
		err = u.logAccess(ctx, logged...)
	}
	if err != nil {
		return err
	}
	return write(w)
}

// description is what a study's log says of the export.
func (e Export) description() string {
	switch {
	case e.Obscured:
		return "blurred pictures"
	case e.Blind:
		return "blind labels"
	case e.Pictures:
		return "pictures"
	case e.Format == "csv":
		return "episodes"
	}
	return e.Format
}

// exporting returns the log's entry for an export of the day.
func (g grant) exporting(what string) LogEntry {
	entry := about(g.owner, g.Date, store.Exported)
	if entry.Detail = what; slices.ContainsFunc(g.Recordings, func(r store.Recording) bool { return r.Held }) {
		entry.Date = "" // the team does not know of that day
	}
	return entry
}

// mayExport lets anyone export what they see of an account's days, but not of a study's.
func (u User) mayExport(tx store.Tx, owner store.Owner) (err error) {
	if owner.Study != 0 {
		_, err = u.mayWith(tx, owner.ID, exportFootage)
	}
	return err
}

// exportedDays returns the days of an export, in order of owner.
func (u User) exportedDays(tx store.Tx, export Export) (grants []grant, err error) {
	if export.WholeStudy {
		s, err := u.may(tx, runStudy)
		if err != nil {
			return nil, err
		}
		return u.studyDays(tx, s.Book(), export.From, export.To)
	}
	if grants, err = u.days(tx, export.Period); len(grants) > 0 && err == nil {
		err = u.mayExport(tx, grants[0].owner)
	}
	if err != nil || export.Recording == 0 {
		return grants, err
	}
	for i := range grants {
		grants[i].Recordings = slices.DeleteFunc(grants[i].Recordings, func(r store.Recording) bool { return r.ID != export.Recording })
	}
	return slices.DeleteFunc(grants, func(g grant) bool { return len(g.Recordings) == 0 }), nil
}
