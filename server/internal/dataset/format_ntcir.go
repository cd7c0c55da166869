package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"egolens/shared/table"
)

const (
	ntcirLabels     = "annotations.txt"
	ntcirCategories = "categories.txt"
)

// readNTCIR reads the NTCIR-12 photo labels: lines of "person/day/photo.jpg n",
// where n counts the lines of categories.txt from 0.
func (r *reader) readNTCIR(path string) error {
	list, err := readText(filepath.Join(filepath.Dir(path), ntcirCategories))
	if err != nil {
		return err
	}
	names := strings.Split(strings.TrimSpace(list), "\n")
	if i := slices.IndexFunc(names, func(name string) bool { return table.Clean(name) == "" }); i >= 0 {
		return fmt.Errorf("%s has an empty row for category %d, which may have shifted those below; name it, or delete the row", ntcirCategories, i)
	}
	days := map[string]map[string]string{}
	return r.readLines(path, func(where string, fields []string) error {
		last := len(fields) - 1
		photo := strings.ReplaceAll(strings.Join(fields[:last], " "), `\`, "/")
		parts := strings.Split(photo, "/")
		if len(parts) < 3 {
			return errors.New(`it is not "person/day/photo.jpg number"; mend or delete it`)
		}
		n, err := strconv.Atoi(fields[last])
		if err != nil || n < 0 || n >= len(names) {
			return fmt.Errorf("%s has no category %q; use 0 to %d", ntcirCategories, fields[last], len(names)-1)
		}
		person := parts[len(parts)-3]
		day := person + "/" + parts[len(parts)-2]
		if days[day] == nil {
			days[day] = map[string]string{"person": person, "day": day}
		}
		r.rows = append(r.rows, row{where: where, places: []string{photo}, label: names[n], values: days[day]})
		return nil
	})
}
