package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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
	start, end, date string
	notation         table.Notation
	span             *timeline.Span
}

func (r row) episode() string { return cmp.Or(r.take, r.where) }

// maxFaults is how many faulty rows one error lists.
const maxFaults = 10

// faults gathers the errors of many rows, so that all can be mended in one go.
// A missing file is listed once, so that its rows do not crowd out the others.
type faults struct {
	first []error
	count int
}

func (f *faults) add(where string, err error) {
	_, missing := errors.AsType[missingError](err)
	listed := missing && slices.ContainsFunc(f.first, func(earlier error) bool { return errors.Is(earlier, err) })
	if f.count++; !listed && len(f.first) < maxFaults {
		f.first = append(f.first, fmt.Errorf("%s: %w", where, err))
	}
}

func (f *faults) err() error {
	switch more := f.count - len(f.first); more {
	case 0:
		return errors.Join(f.first...)
	case 1:
		return errors.Join(append(f.first, errors.New("and 1 more row"))...)
	default:
		return errors.Join(append(f.first, fmt.Errorf("and %d more rows", more))...)
	}
}

// some lists the first few of many names.
func some(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, "; ")
	}
	return fmt.Sprintf("%s; and %d more", strings.Join(names[:shown], "; "), len(names)-shown)
}
