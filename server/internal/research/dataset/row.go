package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/labelfile"
)

// row is a row of a label file, or a file in an activity's folder. Its Where
// includes the label file's name, and its paths start from the media folder.
type row struct {
	labelfile.Row
	// take, if set, names an episode that the row shares with others.
	take string
}

func (r row) episode() string { return cmp.Or(r.take, r.Where) }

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
