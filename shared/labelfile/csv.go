package labelfile

import (
	"encoding/csv"
	"io"
	"slices"

	"egolens/shared/spreadsheet"
)

// csvWriter writes a table, and keeps its first error until the end.
type csvWriter struct{ csv *csv.Writer }

func newCSV(w io.Writer) csvWriter { return csvWriter{csv.NewWriter(w)} }

// beginCSV writes a byte-order mark and the header.
func beginCSV(w io.Writer, columns ...string) csvWriter {
	t := newCSV(w)
	columns[0] = spreadsheet.Mark + columns[0]
	t.add(columns)
	return t
}

// add writes one row of all the cells.
func (t csvWriter) add(cells ...[]string) { _ = t.csv.Write(slices.Concat(cells...)) }

func (t csvWriter) end() error {
	t.csv.Flush()
	return t.csv.Error()
}
