// Package dataset reads labelled footage as people have it: class folders, or
// any label file that package labelfile reads. It finds their files on the disk.
//
// No row is dropped silently. A faulty one is an error that names it, and one
// that is left out on purpose is counted in a warning.
package dataset

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"egolens/shared/codebook"
	"egolens/shared/labelfile"
	"egolens/shared/timeline"
)

// Options says how to read a dataset.
type Options struct {
	// Media is the folder that paths start from. By default it is the one that
	// holds the labels.
	Media string
	// Label and FrameRate are as in labelfile.Options.
	Label     string
	FrameRate float64
	// Only keeps the rows that meet every filter.
	Only []Filter
	// Codebook, if set, keeps the rows whose label is one of its activities.
	Codebook *codebook.Book
	// Level, if above 0, replaces each label with its category at that depth of the code book.
	Level int
	// Words means that the activities are known by their words too, and Timeline that the time
	// between the rows teaches too. Then one activity is enough, and none is too rare.
	Words, Timeline bool
}

// Dataset is a list of labelled examples.
type Dataset struct {
	Examples []Example
	// Warnings tell of what was left out or is likely to be a slip.
	Warnings []string

	root string // the folder that paths start from
}

// Example is a stretch of video or one photo.
type Example struct {
	// Where names the row that it came from, for messages.
	Where string
	// Source is the video, photo or folder that the row names, and Path is the
	// example's own file.
	Source, Path string
	Label        string
	// Episode names the stretch of one activity that it belongs to.
	Episode string
	// Values are the row's other columns, such as person, by table.Fold of their names.
	Values map[string]string

	// Span is the stretch of a video, or nil for all of it.
	Span *timeline.Span

	Photo bool
	// Recording names the series that a photo is one of, and Time is its second
	// on the camera's clock. A photo of unknown time has neither.
	Recording string
	Time      float64
}

// Read reads the dataset at path and finds its files.
func Read(ctx context.Context, path string, options Options) (*Dataset, error) {
	r := &reader{Options: options}
	if err := r.read(ctx, path); err != nil {
		return nil, err
	}
	if err := r.choose(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	examples, err := r.resolve(ctx)
	if err != nil {
		return nil, err
	}
	d := &Dataset{Examples: examples, Warnings: r.warnings, root: filepath.Clean(r.root)}
	if distinct(d.Labels()) < 2 && !options.Words && !options.Timeline {
		return nil, fmt.Errorf("%s has only the activity %q; add another to tell it from", path, examples[0].Label)
	}
	joinPhotos(d.Examples)
	if !options.Timeline {
		d.warnOfRepeats()
	}
	if !options.Words && !options.Timeline {
		d.warnOfRareActivities()
	}
	return d, nil
}

// Photos reports whether every example is a photo.
func (d *Dataset) Photos() bool {
	return !slices.ContainsFunc(d.Examples, func(e Example) bool { return !e.Photo })
}

// Labels returns each example's label.
func (d *Dataset) Labels() []string {
	return d.each(func(e Example) string { return e.Label })
}

// Episodes returns each example's episode.
func (d *Dataset) Episodes() []string {
	return d.each(func(e Example) string { return e.Episode })
}

func (d *Dataset) each(field func(Example) string) []string {
	values := make([]string, len(d.Examples))
	for i, e := range d.Examples {
		values[i] = field(e)
	}
	return values
}

func (d *Dataset) warnOfRepeats() {
	type piece struct {
		path string
		span timeline.Span
	}
	first := map[piece]string{}
	var repeats []string
	for _, e := range d.Examples {
		key := piece{path: e.Path}
		if e.Span != nil {
			key.span = *e.Span
		}
		if where, seen := first[key]; seen {
			repeats = append(repeats, e.Where+" repeats "+where)
		} else {
			first[key] = e.Where
		}
	}
	if len(repeats) > 0 {
		d.Warnings = append(d.Warnings, "some footage is listed twice, and counts twice: "+labelfile.Some(slices.Compact(repeats)))
	}
}

func (d *Dataset) warnOfRareActivities() {
	examples := map[string]int{}
	for _, e := range d.Examples {
		examples[e.Label]++
	}
	for _, e := range d.Examples {
		if examples[e.Label] == 1 {
			d.Warnings = append(d.Warnings, fmt.Sprintf("%q has only one example (%s), so it is always missed when held out; add more", e.Label, e.Where))
		}
	}
}
