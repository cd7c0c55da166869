//go:build !js

package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// maxGridCells is about as many as MaxBytes of a sheet can hold.
const maxGridCells = 4_000_000

// workbook is an open Excel file.
type workbook struct {
	*excelize.File
	// epoch is the day from which its dates count.
	epoch time.Time
	// formats has the number format of each style that has been met.
	formats map[int]string
}

func readWorkbook(r io.Reader) ([]Sheet, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	// With equal limits, the library unpacks nothing to temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes, RawCellValue: true})
	if err != nil {
		return nil, fmt.Errorf(`it is not a whole .xlsx workbook without a password and of at most %d MB unpacked (%w); save it again, or as "CSV UTF-8"`, MaxBytes>>20, err)
	}
	defer file.Close()
	if gridCells(file) > maxGridCells {
		return nil, fmt.Errorf(`its rows reach across more than %d cells, counting empty ones; delete the columns that are not needed, or save it as "CSV UTF-8"`, maxGridCells)
	}
	book := workbook{file, time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), map[int]string{}}
	if properties, err := file.GetWorkbookProps(); err == nil && properties.Date1904 != nil && *properties.Date1904 {
		book.epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}

	var sheets []Sheet
	for _, name := range file.GetSheetList() {
		if visible, _ := file.GetSheetVisible(name); !visible {
			continue
		}
		text, err := book.text(name)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		if strings.TrimSpace(text) != "" {
			sheets = append(sheets, Sheet{name, text})
		}
	}
	switch len(sheets) {
	case 0:
		return nil, errors.New("its sheets are empty; check the file")
	case 1:
		sheets[0].Name = ""
	}
	return sheets, nil
}

// gridCells counts the cells of every row up to its last. The library makes them
// all, so one formatted cell far to the right in each row would take gigabytes.
func gridCells(file *excelize.File) (count int) {
	for name, part := range file.Pkg.Range {
		if xml, ok := part.([]byte); ok && strings.Contains(name.(string), "worksheets/") {
			for row := range bytes.SplitSeq(xml, []byte("row>")) {
				if at := bytes.LastIndex(row, []byte(` r="`)); at >= 0 {
					cell, _, _ := bytes.Cut(row[at+len(` r="`):], []byte(`"`))
					column, _, _ := excelize.CellNameToCoordinates(string(cell))
					count += max(0, column)
				}
			}
		}
	}
	return count
}

// text writes a line for each row of a sheet, so that lines have the rows' numbers.
func (b workbook) text(sheet string) (string, error) {
	merged, err := b.mergedRows(sheet)
	if err != nil {
		return "", err
	}
	rows, err := b.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	var text strings.Builder
	lines := csv.NewWriter(&text)
	lines.Comma = '\t'
	var above []string
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return "", err
		}
		if text.Len() > MaxBytes { // many cells can share one long text
			return "", fmt.Errorf("it has more than %d MB of text; split it", MaxBytes>>20)
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				cells[i] = b.number(sheet, i+1, number, cell, value)
			}
		}
		for column, cell := range above {
			if merged[[2]int{column + 1, number}] {
				cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
				cells[column] = cell
			}
		}
		above = cells
		_ = lines.Write(cells) // a Builder does not fail
	}
	lines.Flush()
	return text.String(), rows.Error()
}

// mergedRows returns the column and row of each cell that is merged with the one
// above it, and so has its value. Of a wider block, only the first column counts.
func (b workbook) mergedRows(sheet string) (map[[2]int]bool, error) {
	blocks, err := b.GetMergeCells(sheet, true)
	merged := map[[2]int]bool{}
	for _, block := range blocks {
		column, top, _ := excelize.CellNameToCoordinates(block.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(block.GetEndAxis())
		for row := top + 1; row <= bottom; row++ {
			if merged[[2]int{column, row}] = true; len(merged) > MaxRows {
				return nil, fmt.Errorf("it has more than %d merged cells; split it", MaxRows)
			}
		}
	}
	return merged, err
}
