// Package table reads tables and times as spreadsheets save them and people
// type them. Errors name the row, the cause and the remedy; callers add the
// file's name.
package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Limits on a table.
const (
	MaxRows    = 1_000_000
	MaxColumns = 1000
	// MaxCells bounds rows times columns, since a cell costs far more memory than its comma.
	MaxCells = 10_000_000
	// maxRowBytes bounds what one row can cost before its cells are counted.
	maxRowBytes = 1 << 20
	// maxTitle is how many lines may stand above the header.
	maxTitle = 50
)

const separators = ",;\t|"

// Table is a header and the rows beneath it.
type Table struct {
	// Title is the text above the header.
	Title string
	// Columns are the header's names as written.
	Columns []string
	// Rows leaves out empty rows and repeats of the header, and nothing else.
	Rows []Row

	separator rune
	// header is the number of the header's line, and body the text beneath it.
	header int
	body   string
}

// Row is one record.
type Row struct {
	// Number is the line that it starts on, counted from 1.
	Number int
	cells  []string
}

// Cell returns a cell without the space around it, or "" for the column -1.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// Parse reads cells separated by commas, semicolons, tabs or bars. The header
// is the first line that has every required column, each given as the names
// that it may go by. Lines above it are taken for a title.
func Parse(text string, required ...[]string) (*Table, error) {
	t, err := FindHeader(text, func(t *Table) bool { return t.Has(required...) })
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		return nil, headlessError(required)
	}
	return t, errors.Join(t.checkHeader(required), t.ReadRows())
}

// FindHeader returns a table whose header is the first line that fits, or nil
// if none does. The table has no rows until ReadRows.
func FindHeader(text string, fits func(*Table) bool) (*Table, error) {
	number, offset := 0, 0
	for line := range strings.Lines(text) {
		number, offset = number+1, offset+len(line)
		if number > maxTitle {
			break
		}
		for _, separator := range byFrequency(line) {
			if strings.Count(line, string(separator)) >= MaxColumns {
				return nil, fmt.Errorf("row %d has more than %d columns; delete those that are not needed", number, MaxColumns)
			}
			t := &Table{Title: text[:offset-len(line)], separator: separator, header: number, body: text[offset:]}
			names, _ := t.reader(strings.NewReader(line)).Read() // a line that cannot be read is no header
			if t.Columns = trimmed(names); fits(t) {
				return t, nil
			}
		}
	}
	return nil, nil
}

// ParseHeadless reads a table that has no header. Its columns have empty names.
// Comments at its top, and a spreadsheet's "sep=" line, are left out.
func ParseHeadless(text string) (*Table, error) {
	above := 0
	for ; strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "sep="); above++ {
		_, text, _ = strings.Cut(text, "\n")
	}
	t := &Table{separator: byFrequency(text)[0], Columns: make([]string, MaxColumns), header: above, body: text}
	err := t.ReadRows()
	width := 0
	for _, row := range t.Rows {
		width = max(width, len(row.cells))
	}
	t.Columns = t.Columns[:width]
	return t, err
}

type headlessError [][]string

func (e headlessError) Error() string {
	names := make([]string, len(e))
	for i, column := range e {
		names[i] = column[0]
	}
	return fmt.Sprintf("no row names the columns %s; add a header row that does", strings.Join(names, ", "))
}

// Headless reports whether err says that the required header was not found.
func Headless(err error) bool {
	_, ok := errors.AsType[headlessError](err)
	return ok
}

// Column returns the index of the first of these names that the header has, or
// -1. Letter case, spaces and punctuation make no difference.
func (t *Table) Column(names ...string) int {
	for _, name := range names {
		name = Fold(name)
		if i := slices.IndexFunc(t.Columns, func(column string) bool { return Fold(column) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

// Has reports whether the header has each of some columns, given as the names that it may go by.
func (t *Table) Has(columns ...[]string) bool {
	return !slices.ContainsFunc(columns, func(names []string) bool { return t.Column(names...) < 0 })
}

// Fold reduces a column's name to its letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (t *Table) checkHeader(required [][]string) error {
	for _, names := range required {
		first := t.Column(names...)
		if rest := (Table{Columns: t.Columns[first+1:]}); rest.Column(t.Columns[first]) >= 0 {
			return fmt.Errorf("row %d has two columns named %q; rename or delete one", t.header, t.Columns[first])
		}
	}
	return nil
}

// ReadRows fills Rows from the text beneath the header.
func (t *Table) ReadRows() error {
	source := &io.LimitedReader{R: strings.NewReader(t.body)}
	reader := t.reader(source)
	reader.ReuseRecord = true
	width, total, last := len(trimmed(t.Columns)), 0, t.header
	for {
		source.N = maxRowBytes
		cells, err := reader.Read()
		if source.N == 0 {
			return fmt.Errorf("the row after row %d is longer than %d MB; look there for a stray quotation mark", last, maxRowBytes>>20)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("row %d has a stray quotation mark; put the whole cell in quotation marks and double those inside it", t.header+fault.StartLine)
		}
		line, _ := reader.FieldPos(0)
		last = t.header + line
		row := Row{last, slices.Clone(trimmed(cells))}
		switch {
		case len(row.cells) == 0, slices.EqualFunc(row.cells, t.Columns, strings.EqualFold):
		case len(row.cells) > len(t.Columns):
			return fmt.Errorf("row %d has %d cells but the header has %d; put cells that hold a %q in quotation marks", row.Number, len(row.cells), len(t.Columns), t.separator)
		case len(t.Rows) == MaxRows:
			return fmt.Errorf("it has more than %d rows; split it", MaxRows)
		default:
			t.Rows, total = append(t.Rows, row), total+max(width, len(row.cells))
		}
		if total > MaxCells {
			return fmt.Errorf("it has more than %d cells; delete the columns that are not needed, or split it", MaxCells)
		}
	}
}

func (t *Table) reader(source io.Reader) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma, reader.FieldsPerRecord = t.separator, -1
	reader.TrimLeadingSpace = t.separator != '\t' // it would swallow empty cells
	return reader
}

// byFrequency returns the separators, the commonest in text first.
func byFrequency(text string) []rune {
	order := []rune(separators)
	slices.SortStableFunc(order, func(a, b rune) int {
		return strings.Count(text, string(b)) - strings.Count(text, string(a))
	})
	return order
}

// trimmed drops the space around each cell, and empty cells at the end.
func trimmed(cells []string) []string {
	end := 0
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); cells[i] != "" {
			end = i + 1
		}
	}
	return cells[:end]
}
