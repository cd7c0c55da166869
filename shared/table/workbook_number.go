//go:build !js

package table

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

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
