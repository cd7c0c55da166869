package labelfile

import (
	"errors"
	"slices"
	"strings"

	"egolens/shared/footage"
	"egolens/shared/spreadsheet"
	"egolens/shared/table"
)

// The names that a table's columns may go by. The first is the documented one.
var (
	pathNames = []string{
		"path", "file", "filename", "filepath", "video", "photo", "image", "clip", "videoid", "youtubeid",
		"videoname", "videofile", "videopath", "imagename", "imagepath", "mediafile", "mediafilename", "mediafilepath", "folder", "directory",
	}
	labelNames = []string{"label", "activity", "annotation", "class", "action", "verb", "behavior", "behaviour"}
	dateNames  = []string{"date", "day"}
)

// labelColumn returns the names that the column of labels may go by.
func (r *reader) labelColumn(usual ...string) []string {
	if r.Label != "" {
		return []string{r.Label}
	}
	return usual
}

// readTable reads a table with a label, and a path, times or both. That covers
// this package's own exports, and the tables of EPIC-KITCHENS and Kinetics.
func readTable(r *reader, text string) error { return r.readRows(text, func(*Row) {}) }

// readRows is readTable for a format that has to adjust each row.
func (r *reader) readRows(text string, adjust func(*Row)) error {
	labels := r.labelColumn(labelNames...)
	required := [][]string{pathNames, labels}
	if !r.Dataset {
		required = required[1:]
	}
	t, err := table.Parse(text, required...)
	if err != nil {
		return err
	}
	path, label := t.Column(pathNames...), t.Column(labels...)
	person := r.personColumn(t, path, label)
	times, err := r.findTimes(t, path)
	switch {
	case err != nil:
		return err
	case path < 0 && times.start.index < 0:
		return errors.New("it does not say when each label applies; add the columns start and end, or path")
	}
	first, last := t.Column("first"), t.Column("last")
	if path < 0 || last < 0 || footage.KindOf(firstCell(t, first)) != footage.Photo {
		first, last = -1, -1
	}
	var (
		values   = r.values(t, person, path, label, times.start.index, times.end.index, first, last)
		byName   = path >= 0 && strings.HasSuffix(table.Fold(t.Columns[path]), "id")
		hasPaths = r.Dataset || firstCell(t, path) != ""
		source   = t.Column("source")
		// A model's answers have an empty label where nothing taught fits.
		answers = t.Column("confidence") >= 0
	)
	for _, cells := range t.Rows {
		cell := func(column int) string { return spreadsheet.Unquote(cells.Cell(column)) }
		row := Row{
			Where: r.where(cells.Number), Label: cell(label), Person: cell(person), Values: values(cells),
			proposed: strings.EqualFold(cell(source), sourceModel), firstPhoto: cell(first), lastPhoto: cell(last),
		}
		if cell(path) != "" {
			row.Reference = Reference{[]string{cell(path)}, byName}
		} else if hasPaths && row.Label != "" {
			row.Err = errors.New("it has no path; fill it in or delete the row")
		}
		times.fill(&row, cells)
		if adjust(&row); answers || !r.Dataset {
			r.add(row)
		} else {
			r.Rows = append(r.Rows, row)
		}
	}
	return nil
}

// values returns a function that gives a row's Values: its person, its day, and
// every column but those that are used.
func (r *reader) values(t *table.Table, person int, used ...int) func(table.Row) map[string]string {
	columns := map[string]int{}
	for i, name := range t.Columns {
		if !slices.Contains(used, i) && table.Fold(name) != "" {
			columns[table.Fold(name)] = i
		}
	}
	for name, i := range map[string]int{"person": person, "day": t.Column("day", "date")} {
		if i >= 0 && !slices.Contains(used, i) {
			columns[name] = i
		}
	}
	return func(cells table.Row) map[string]string {
		if !r.Dataset {
			return nil
		}
		values := make(map[string]string, len(columns))
		for name, i := range columns {
			values[name] = spreadsheet.Unquote(cells.Cell(i))
		}
		return values
	}
}

// firstCell returns a column's first cell that is not empty.
func firstCell(t *table.Table, column int) string {
	for _, row := range t.Rows {
		if cell := row.Cell(column); cell != "" {
			return cell
		}
	}
	return ""
}
