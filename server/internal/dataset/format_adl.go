package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"egolens/shared/table"
	"egolens/shared/timeline"
)

var (
	adlFile   = regexp.MustCompile(`(?i)^P_\d\d\.txt$`)
	adlAction = regexp.MustCompile(`actions\((\d+)\)\.txt\s*=\s*'([^']*)'`)
)

// readADL reads one person's actions in the ADL dataset: lines of "MM:SS MM:SS
// id", perhaps with a comment, for the video of the same stem.
func (r *reader) readADL(path string) error {
	list, err := readText(filepath.Join(filepath.Dir(path), "action_list.txt"))
	if err != nil {
		return fmt.Errorf("%w; ADL's action_list.txt must lie beside its label files", err)
	}
	names := map[int]string{0: ""} // 0 marks what is no action
	for _, match := range adlAction.FindAllStringSubmatch(list, -1) {
		id, _ := strconv.Atoi(match[1])
		names[id] = match[2]
	}

	person := strings.ToUpper(stem(path))
	values := map[string]string{"person": person}
	return r.readLines(path, func(where string, fields []string) error {
		if len(fields) < 3 {
			return errors.New(`it is not "MM:SS MM:SS id"; mend or delete it`)
		}
		start, badStart := table.Notation{}.Seconds(fields[0])
		end, badEnd := table.Notation{}.Seconds(fields[1])
		if err := errors.Join(badStart, badEnd); err != nil {
			return err
		}
		id, err := strconv.Atoi(fields[2])
		name, known := names[id]
		switch {
		case err != nil || !known:
			return fmt.Errorf("action_list.txt has no action %q; mend the id", fields[2])
		case name == "":
			r.unlabelled = append(r.unlabelled, where)
		default:
			r.rows = append(r.rows, row{
				where: where, places: []string{person + ".MP4"}, search: true,
				label: name, values: values, span: &timeline.Span{Start: start, End: end},
			})
		}
		return nil
	})
}
