package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"egolens/shared/table"
	"egolens/shared/timeline"
)

// row is a labelled episode as any format gives it, before its files are found.
type row struct {
	// where names it in a message, such as "clips.csv, row 12".
	where string
	// places are the paths that it may be at, relative to the media folder.
	places []string
	// search looks for a video of the last place's stem anywhere in that folder.
	search bool
	label  string
	values map[string]string
	// take, if set, names an episode that the row shares with others.
	take string

	// A table's times stay text until the path shows whether they are seconds
	// or clock times. Label files give a span.
	start, end string
	notation   table.Notation
	span       *timeline.Span
}

func (r row) episode() string { return cmp.Or(r.take, r.where) }

// maxFaults is how many faulty rows one error lists.
const maxFaults = 10

// faults gathers the errors of many rows, so that all can be mended in one go.
type faults struct {
	first []error
	count int
}

func (f *faults) add(where string, err error) {
	if f.count++; f.count <= maxFaults {
		f.first = append(f.first, fmt.Errorf("%s: %w", where, err))
	}
}

func (f *faults) err() error {
	if f.count > maxFaults {
		return errors.Join(append(f.first, fmt.Errorf("and %d more rows", f.count-maxFaults))...)
	}
	return errors.Join(f.first...)
}

// some lists the first few of many names.
func some(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, "; ")
	}
	return fmt.Sprintf("%s; and %d more", strings.Join(names[:shown], "; "), len(names)-shown)
}
