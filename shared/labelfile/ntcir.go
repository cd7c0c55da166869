package labelfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"egolens/shared/table"
)

const ntcirCategories = "categories.txt"

func isNTCIR(name string, o Options) bool {
	if name != "annotations.txt" || o.Beside == nil {
		return false
	}
	categories, err := o.Beside(ntcirCategories)
	return err == nil && categories.Close() == nil
}

// readNTCIR reads the NTCIR-12 photo labels: lines of "person/day/photo.jpg n",
// where n counts the lines of categories.txt from 0.
func readNTCIR(r *reader, text string) error {
	list, err := r.textBeside(ntcirCategories)
	if err != nil {
		return err
	}
	names := strings.Split(strings.TrimSpace(list), "\n")
	if i := slices.IndexFunc(names, func(name string) bool { return table.Clean(name) == "" }); i >= 0 {
		return fmt.Errorf("%s has an empty row for category %d, which may have shifted those below; name it, or delete the row", ntcirCategories, i)
	}
	days := map[string]map[string]string{}
	return r.readLines(text, func(row *Row, words []string) error {
		last := len(words) - 1
		photo := Slashed(strings.Join(words[:last], " "))
		folders := strings.Split(photo, "/")
		if len(folders) < 3 {
			return errors.New(`it is not "person/day/photo.jpg number"; mend or delete it`)
		}
		row.Paths, row.Person = []string{photo}, folders[len(folders)-3]
		day := row.Person + "/" + folders[len(folders)-2]
		if days[day] == nil {
			days[day] = map[string]string{"person": row.Person, "day": day}
		}
		row.Values = days[day]
		n, err := strconv.Atoi(words[last])
		if err != nil || n < 0 || n >= len(names) {
			return fmt.Errorf("%s has no category %q; use 0 to %d", ntcirCategories, words[last], len(names)-1)
		}
		row.Label = names[n]
		return nil
	})
}
