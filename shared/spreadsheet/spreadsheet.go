// Package spreadsheet words the cells of CSV files so that a spreadsheet shows
// them as they were meant.
package spreadsheet

import (
	"strconv"
	"strings"
)

// Mark is the byte-order mark. Before a file's first cell, it says that the text is UTF-8.
const Mark = "\ufeff"

// Quote keeps users' text from running as a formula, with an apostrophe in front where it would.
func Quote(text string) string {
	if strings.IndexAny(strings.TrimLeft(text, " \t\r\n"), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// Unquote undoes Quote.
func Unquote(cell string) string {
	if text, found := strings.CutPrefix(cell, "'"); found && Quote(text) == cell {
		return text
	}
	return cell
}

// Number writes a number with three decimals.
func Number(value float64) string { return strconv.FormatFloat(value, 'f', 3, 64) }
