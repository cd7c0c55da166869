package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"egolens/shared/table"
)

// reader gathers the rows of a dataset.
type reader struct {
	Options
	rows       []row
	unlabelled []string // where a label file marks a stretch without naming an activity
	warnings   []string
}

func (r *reader) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// read tells the format from the names of the files.
func (r *reader) read(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist; name a table, a label file or a folder with one subfolder an activity", path)
	case err != nil:
		return err
	case !info.IsDir():
		r.Media = cmp.Or(r.Media, filepath.Dir(path))
		if read := r.labelFormat(path); read != nil {
			return read(path)
		}
		if slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(filepath.Ext(path))) {
			return fmt.Errorf(`%s is a workbook; save its sheet as "CSV UTF-8" and name that file`, path)
		}
		return r.readTable(path)
	}

	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	var faults []error
	for _, entry := range entries {
		if file := filepath.Join(path, entry.Name()); r.labelFormat(file) != nil {
			faults = append(faults, r.labelFormat(file)(file))
		}
	}
	if len(faults) == 0 {
		r.Media = path
		return r.readClassFolders(path, entries)
	}
	r.Media = cmp.Or(r.Media, path)
	return errors.Join(faults...)
}

// labelFormat returns the reader for a label file of ADL, NTCIR-12 or ELAN, or nil.
func (r *reader) labelFormat(path string) func(string) error {
	switch name := filepath.Base(path); {
	case strings.HasPrefix(name, "."):
	case adlFile.MatchString(name):
		return r.readADL
	case strings.EqualFold(filepath.Ext(name), ".eaf"):
		return r.readELAN
	case name == ntcirLabels && exists(filepath.Join(filepath.Dir(path), ntcirCategories)):
		return r.readNTCIR
	}
	return nil
}

// readLines hands each line of a file that is not empty to read, split at spaces.
func (r *reader) readLines(path string, read func(where string, fields []string) error) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	var bad faults
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > table.MaxRows {
			return fmt.Errorf("%s has more than %d rows; split it", path, table.MaxRows)
		}
		if fields := strings.Fields(line); len(fields) > 0 {
			where := fmt.Sprintf("%s, row %d", filepath.Base(path), number)
			if err := read(where, fields); err != nil {
				bad.add(where, err)
			}
		}
	}
	return bad.err()
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := table.Text(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
