package labelfile

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"egolens/shared/table"
	"egolens/shared/timeline"
)

const adlActions = "action_list.txt"

func isADL(name string, _ Options) bool {
	matches, _ := path.Match("p_[0-9][0-9].txt", strings.ToLower(name))
	return matches
}

// readADL reads one person's actions in the ADL dataset: lines of "MM:SS MM:SS
// id", perhaps with a comment, for the video of the same stem.
func readADL(r *reader, text string) error {
	list, err := r.textBeside(adlActions)
	if err != nil {
		if notTable := readTable(r, text); !table.Headless(notTable) { // a study may number its people alike
			return notTable
		}
		return fmt.Errorf("%w; ADL's %s must lie beside its label files", err, adlActions)
	}
	names := map[int]string{0: ""} // 0 marks what is no action
	for _, match := range regexp.MustCompile(`actions\((\d+)\)\.txt\s*=\s*'([^']*)'`).FindAllStringSubmatch(list, -1) {
		id, _ := strconv.Atoi(match[1])
		names[id] = match[2]
	}

	person := strings.ToUpper(strings.TrimSuffix(r.name, path.Ext(r.name)))
	video, values := Reference{[]string{person + ".MP4"}, true}, map[string]string{"person": person}
	return r.readLines(text, func(row *Row, words []string) error {
		row.Reference, row.Person, row.Values, row.observed = video, person, values, true
		if len(words) < 3 {
			return errors.New(`it is not "MM:SS MM:SS id"; mend or delete it`)
		}
		start, badStart := table.Notation{}.Seconds(words[0])
		end, badEnd := table.Notation{}.Seconds(words[1])
		if err := errors.Join(badStart, badEnd); err != nil {
			return err
		}
		id, err := strconv.Atoi(words[2])
		if _, known := names[id]; err != nil || !known {
			return fmt.Errorf("%s has no action %q; mend the id", adlActions, words[2])
		}
		row.Label, row.seconds = names[id], &timeline.Span{Start: start, End: end}
		return nil
	})
}
