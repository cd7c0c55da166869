package dataset

import (
	"fmt"
	"path/filepath"

	"egolens/shared/spreadsheet"
	"egolens/shared/table"
)

// readTable reads a table. EPIC-KITCHENS's are tables too, with a video_id in
// place of a path.
func (r *reader) readTable(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	labels := table.LabelNames
	if r.Label != "" {
		labels = []string{r.Label}
	}
	t, err := table.Parse(text, table.PathNames, labels)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	file, label, date := t.Column(table.PathNames...), t.Column(labels...), t.Column(table.DateNames...)
	start, end, err := t.Times()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}

	groups := map[string]int{}
	for i, name := range t.Columns {
		if i != file && i != label && i != start && i != end && table.Fold(name) != "" {
			groups[table.Fold(name)] = i
		}
	}
	for name, i := range map[string]int{"person": t.Column(table.PersonNames...), "day": t.Column("day", "date")} {
		if i >= 0 && i != label {
			groups[name] = i
		}
	}
	notation := t.Notation(start, end, date)
	for _, cells := range t.Rows {
		values := make(map[string]string, len(groups))
		for name, i := range groups {
			values[name] = spreadsheet.Unquote(cells.Cell(i))
		}
		r.rows = append(r.rows, row{
			where:  fmt.Sprintf("%s, row %d", filepath.Base(path), cells.Number),
			places: []string{spreadsheet.Unquote(cells.Cell(file))},
			search: file == t.Column("videoid"),
			label:  spreadsheet.Unquote(cells.Cell(label)), values: values,
			start: cells.Cell(start), end: cells.Cell(end), date: cells.Cell(date), notation: notation,
		})
	}
	return nil
}
