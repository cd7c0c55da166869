package dataset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"egolens/shared/labelfile"
	"egolens/shared/table"
)

// Filter keeps the rows with certain values in a column.
type Filter struct {
	column string
	// ranges are inclusive, and compare as text in lower case.
	ranges [][2]string
}

// UnmarshalText reads a filter such as "person=P_01,P_07..P_20".
func (f *Filter) UnmarshalText(text []byte) error {
	column, values, found := strings.Cut(string(text), "=")
	if !found || table.Fold(column) == "" {
		return fmt.Errorf("%q is not COLUMN=VALUE,VALUE or COLUMN=FIRST..LAST", text)
	}
	*f = Filter{column: table.Fold(column)}
	for value := range strings.SplitSeq(values, ",") {
		first, last, isRange := strings.Cut(value, "..")
		if !isRange {
			last = first
		}
		f.ranges = append(f.ranges, [2]string{labelfile.Fold(first), labelfile.Fold(last)})
	}
	return nil
}

func (f Filter) keeps(r row) bool {
	value := r.Values[f.column]
	if f.column == "label" {
		value = r.Label
	}
	value = labelfile.Fold(value)
	return slices.ContainsFunc(f.ranges, func(ends [2]string) bool {
		return !shortlexLess(value, ends[0]) && !shortlexLess(ends[1], value)
	})
}

// shortlexLess puts p9 before p10.
func shortlexLess(a, b string) bool {
	return len(a) < len(b) || len(a) == len(b) && a < b
}

// choose settles the spelling of labels and values, and keeps the rows that the
// options ask for.
func (r *reader) choose() error {
	if len(r.unlabelled) > 0 && !r.Timeline { // along time, those stretches teach no activity
		r.warn("left out what names no activity: %s", labelfile.Some(r.unlabelled))
	}
	if len(r.rows) == 0 {
		return errors.New(strings.Join(append([]string{"it has no labelled rows; add some"}, r.warnings...), "\n"))
	}
	for _, filter := range r.Only {
		if _, known := r.rows[0].Values[filter.column]; !known && filter.column != "label" {
			return fmt.Errorf("it has no column %q; filter by one of %s", filter.column,
				strings.Join(append(slices.Sorted(maps.Keys(r.rows[0].Values)), "label"), ", "))
		}
		before := len(r.rows)
		r.rows = slices.DeleteFunc(r.rows, func(row row) bool { return !filter.keeps(row) })
		if len(r.rows) == 0 {
			return fmt.Errorf("no row has such a %s; check --only", filter.column)
		}
		r.warn("--only %s leaves out %d of %d rows", filter.column, before-len(r.rows), before)
	}

	labels, columns := labelfile.Spellings{}, map[string]labelfile.Spellings{}
	for i, row := range r.rows {
		r.rows[i].Label = labels.Of(row.Label)
		for column, value := range row.Values {
			if columns[column] == nil {
				columns[column] = labelfile.Spellings{}
			}
			row.Values[column] = columns[column].Of(value)
		}
	}
	if r.Codebook != nil {
		return r.applyCodebook(labels)
	}
	return nil
}

func (r *reader) applyCodebook(labels labelfile.Spellings) error {
	renamed := map[string]string{"": ""} // a missing label is reported later
	var foreign []string
	for _, label := range slices.Sorted(maps.Values(labels)) {
		code, found := r.Codebook.Code(label)
		switch levels := code.Levels(); {
		case found && r.Level > 0:
			renamed[label] = levels[min(r.Level, len(levels))-1]
		case found:
			renamed[label] = code.Name
		case label != "":
			foreign = append(foreign, label)
		}
	}
	before := len(r.rows)
	r.rows = slices.DeleteFunc(r.rows, func(row row) bool { _, kept := renamed[row.Label]; return !kept })
	for i, row := range r.rows {
		r.rows[i].Label = renamed[row.Label]
	}
	if len(r.rows) == 0 {
		return fmt.Errorf("none of its labels (%s) is in the code book; use another", labelfile.Some(foreign))
	}
	if len(foreign) > 0 {
		r.warn("left out %d of %d rows, whose labels are not in the code book: %s", before-len(r.rows), before, labelfile.Some(foreign))
	}
	return nil
}
