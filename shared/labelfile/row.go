package labelfile

import (
	"errors"

	"egolens/shared/table"
	"egolens/shared/timeline"
)

// Row is a labelled stretch as any format gives it, before its footage is found.
type Row struct {
	// Where names it in a message, such as "row 12".
	Where string
	Reference
	Label string
	// Person is empty if the file does not say.
	Person string
	// Values are its other columns, by table.Fold of their names, in a dataset.
	Values map[string]string
	// Err says why the row cannot be used. It is kept with the row, which may yet be filtered out.
	Err error

	// proposed marks a model's label.
	proposed bool
	// observed says that Person is the one who was watched, who need not be the wearer.
	observed bool

	// A row tells its time in at most one of the following ways.

	// seconds is a stretch of a video, on a player's clock.
	seconds *timeline.Span
	// firstPhoto and lastPhoto are paths.
	firstPhoto, lastPhoto string
	// clock is a stretch between two clock times.
	clock *interval
	// cells stay text until the footage shows whether they are seconds or clock times.
	cells timeCells

	// date is the text of its date, if any.
	date     string
	notation table.Notation
	// photoTimes says that its clock times are those of its first and last photo, even without a path.
	photoTimes bool
}

// Reference is how a row names its footage.
type Reference struct {
	// Paths are those at which it may be, the likeliest first. A row that has only clock times has none.
	Paths []string
	// ByName says that any video with the Stem of one of them will do.
	ByName bool
}

// Timed reports whether the row gives clock times or seconds.
func (r Row) Timed() bool {
	return r.seconds != nil || r.clock != nil || r.cells.start != "" || r.cells.end != ""
}

var errHalfOpen = errors.New("it has only one of start and end; give both, or neither for all of the footage")
