//go:build !js

package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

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

// text writes a line for each row of a sheet, so that lines have the rows' numbers.
func (b workbook) text(sheet string) (string, error) {
	rows, err := b.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	var text strings.Builder
	lines := csv.NewWriter(&text)
	lines.Comma = '\t'
	for number, total := 1, 0; rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return "", err
		}
		if total += len(cells); total > MaxCells || text.Len() > MaxBytes {
			return "", fmt.Errorf("it has more than %d cells or %d MB of text; split it", MaxCells, MaxBytes>>20)
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				cells[i] = b.number(sheet, i+1, number, cell, value)
			}
		}
		_ = lines.Write(cells) // a Builder does not fail
	}
	lines.Flush()
	return text.String(), rows.Error()
}

// number words a cell that looks like a number. It gives the whole value, where
// the sheet may show it rounded, or a date without its century.
func (b workbook) number(sheet string, column, row int, raw string, value float64) string {
	cell, _ := excelize.CoordinatesToCellName(column, row)
	if kind, _ := b.GetCellType(sheet, cell); kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber {
		return raw
	}
	format := b.format(sheet, cell)
	const longest = 100_000 // days, which a time.Duration can hold
	if !strings.ContainsAny(format, "ydhs") || value < 0 || value > longest {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64) // Excel's own precision
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	since := time.Duration(math.Round(value*24*60*60*1000)) * time.Millisecond
	at := b.epoch.Add(since)
	switch dated := value >= 1 && strings.ContainsAny(format, "yd") || value > 1000; {
	case dated && value == math.Trunc(value) && !strings.Contains(format, "h"):
		return at.Format(time.DateOnly)
	case dated:
		return at.Format("2006-01-02 15:04:05.999")
	case since%time.Minute == 0 && !strings.Contains(format, "s"):
		// Excel takes a typed 1:40 for hours and minutes, and its author may have meant a time in a video.
		return fmt.Sprintf("%d:%s", since/time.Hour, at.Format("04"))
	}
	return fmt.Sprintf("%d:%s", since/time.Hour, at.Format("04:05.999"))
}

// literals matches the text, colours and locales in a number format, but not [h], [m] or [s].
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]`)

// format returns the letters of a cell's number format, in lower case.
func (b workbook) format(sheet, cell string) string {
	id, _ := b.GetCellStyle(sheet, cell)
	if _, known := b.formats[id]; !known {
		b.formats[id] = ""
		if style, err := b.GetStyle(id); err == nil && style.CustomNumFmt != nil {
			b.formats[id] = literals.ReplaceAllString(strings.ToLower(*style.CustomNumFmt), "")
		} else if err == nil {
			b.formats[id] = builtInFormat(style.NumFmt)
		}
	}
	return b.formats[id]
}

// builtInFormat says what a numbered format of ECMA-376, part 1, 18.8.30 shows of a date or time.
func builtInFormat(id int) string {
	switch {
	case id == 18, id == 20, id == 32:
		return "hm"
	case id == 19, id == 21, id == 33, id >= 45 && id <= 47:
		return "hms"
	case id == 22:
		return "ymdhm"
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return "ymd"
	}
	return ""
}
