package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"egolens/shared/table"
)

// The names that a table's columns may go by. The first is the documented one.
var (
	pathNames  = []string{"path", "file", "filename", "filepath", "video", "photo", "image", "clip", "videoid"}
	labelNames = []string{"label", "activity", "class", "action", "verb"}
	startNames = []string{"start", "starttime", "starts", "startsec", "startseconds", "starttimes", "starttimestamp", "begin", "begintime", "onset", "from"}
	endNames   = []string{"end", "endtime", "ends", "endsec", "endseconds", "endtimes", "endtimestamp", "stop", "stoptime", "stoptimestamp", "offset", "to"}

	groupNames = [][]string{
		{"person", "participant", "subject", "wearer", "user", "personid", "participantid", "subjectid", "userid"},
		{"day", "date"},
	}
)

// readTable reads a table. EPIC-KITCHENS's are tables too, with a video_id in
// place of a path.
func (r *reader) readTable(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	labels := labelNames
	if r.Label != "" {
		labels = []string{r.Label}
	}
	t, err := table.Parse(text, pathNames, labels)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	file, label, start, end := t.Column(pathNames...), t.Column(labels...), t.Column(startNames...), t.Column(endNames...)
	if err := checkTimeColumns(t, start, end); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}

	groups := map[string]int{}
	for i, name := range t.Columns {
		if i != file && i != label && i != start && i != end && table.Fold(name) != "" {
			groups[table.Fold(name)] = i
		}
	}
	for _, names := range groupNames {
		if i := t.Column(names...); i >= 0 && i != label {
			groups[names[0]] = i
		}
	}
	notation := t.Notation(start, end, t.Column(groupNames[1]...))
	for _, cells := range t.Rows {
		values := make(map[string]string, len(groups))
		for name, i := range groups {
			values[name] = unquoted(cells.Cell(i))
		}
		r.rows = append(r.rows, row{
			where:  fmt.Sprintf("%s, row %d", filepath.Base(path), cells.Number),
			places: []string{unquoted(cells.Cell(file))},
			search: file == t.Column("videoid"),
			label:  unquoted(cells.Cell(label)), values: values,
			start: cells.Cell(start), end: cells.Cell(end), notation: notation,
		})
	}
	return nil
}

// checkTimeColumns refuses times that would otherwise be passed over, so that
// whole videos would get the labels of their parts.
func checkTimeColumns(t *table.Table, start, end int) error {
	if (start < 0) != (end < 0) {
		return errors.New("it has only one of the columns start and end; add the other")
	}
	for _, name := range t.Columns {
		if folded := table.Fold(name); start < 0 && (strings.HasPrefix(folded, "start") || strings.HasPrefix(folded, "begin")) {
			return fmt.Errorf("the unit of its column %q is not known; give seconds or clock times in columns named start and end", name)
		}
	}
	return nil
}

// unquoted drops the apostrophe that keeps a cell from being a formula.
func unquoted(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && strings.IndexAny(rest, "=+-@") == 0 {
		return rest
	}
	return cell
}
