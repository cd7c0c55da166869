package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"egolens/shared/table"
)

// What every dataset can be grouped by, besides its own columns.
const (
	ByEpisode = "episode"
	ByPath    = "path"
)

// episodeGap is the most seconds between two photos of one episode, when they
// are listed one by one.
const episodeGap = 600

// DefaultGrouping returns the widest unit that can be held out: person, else
// day, else path where rows share one, else episode.
func (d *Dataset) DefaultGrouping() string {
	for _, column := range []string{"person", "day"} {
		if distinct(d.each(func(e Example) string { return e.Values[column] })) > 1 {
			return column
		}
	}
	sources := distinct(d.each(func(e Example) string { return e.Source }))
	if sources > 1 && sources < distinct(d.each(func(e Example) string { return e.Episode })) {
		return ByPath
	}
	return ByEpisode
}

// Groups returns each example's value in a column, its path or its episode.
func (d *Dataset) Groups(by string) ([]string, error) {
	column := table.Fold(by)
	_, known := d.Examples[0].Values[column]
	switch {
	case column == ByPath:
		return d.each(func(e Example) string { return strings.TrimPrefix(e.Source, d.root+"/") }), nil
	case column == ByEpisode && !known:
		return d.each(func(e Example) string { return e.Episode }), nil
	case !known:
		columns := append(slices.Sorted(maps.Keys(d.Examples[0].Values)), ByPath, ByEpisode)
		return nil, fmt.Errorf("the dataset has no column %q; hold out by %s or random", by, strings.Join(columns, ", "))
	}
	var bad faults
	for i, e := range d.Examples {
		if e.Values[column] == "" && (i == 0 || d.Examples[i-1].Where != e.Where) {
			bad.add(e.Where, errors.New("its "+by+" is empty; fill it in, or hold out by something else"))
		}
	}
	return d.each(func(e Example) string { return e.Values[column] }), bad.err()
}

// distinct counts the different values that are not empty.
func distinct(values []string) int {
	seen := map[string]bool{}
	for _, value := range values {
		seen[value] = true
	}
	delete(seen, "")
	return len(seen)
}

// joinPhotos makes one episode of photos that are listed one by one and follow
// each other with the same label. They are near copies, so holding them out
// singly would be a random split in disguise.
func joinPhotos(examples []Example) {
	var photos []*Example
	for i, e := range examples {
		if e.Recording != "" && e.Source == e.Path {
			photos = append(photos, &examples[i])
		}
	}
	slices.SortStableFunc(photos, func(a, b *Example) int {
		return cmp.Or(cmp.Compare(a.Recording, b.Recording), cmp.Compare(a.Time, b.Time))
	})
	for i := 1; i < len(photos); i++ {
		if a, b := photos[i-1], photos[i]; a.Recording == b.Recording && a.Label == b.Label && b.Time-a.Time <= episodeGap {
			b.Episode = a.Episode
		}
	}
}
