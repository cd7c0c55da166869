package table

import (
	"errors"
	"io"
	"path"
	"slices"
	"strings"
)

// Sheet is the text of a file, or one sheet of a workbook as cells between tabs.
type Sheet struct {
	// Name is empty unless the file is a workbook with several sheets.
	Name string
	Text string
}

var (
	readWorkbooks  = []string{".xlsx", ".xlsm"}
	otherWorkbooks = []string{".xls", ".xlsb", ".ods", ".numbers"}
)

// IsWorkbook reports whether a file of this name is a spreadsheet program's own.
func IsWorkbook(name string) bool {
	return hasExtension(name, readWorkbooks) || hasExtension(name, otherWorkbooks)
}

// Sheets reads a file of that name: an Excel workbook's sheets that are neither
// hidden nor empty, or else the file's Text. It returns at least one.
func Sheets(name string, r io.Reader) ([]Sheet, error) {
	switch {
	case hasExtension(name, readWorkbooks):
		return readWorkbook(r)
	case IsWorkbook(name):
		return nil, errors.New(`it is a workbook of a kind that cannot be read; save it as .xlsx or as "CSV UTF-8"`)
	}
	text, err := Text(r)
	return []Sheet{{Text: text}}, err
}

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}
