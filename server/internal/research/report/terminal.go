package report

import (
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	accent style = "35"
)

// terminal gathers lines of text.
type terminal struct {
	strings.Builder
	colour bool
}

// newTerminal uses colour if w is a terminal and NO_COLOR is not set.
func newTerminal(w io.Writer) *terminal {
	file, ok := w.(*os.File)
	return &terminal{colour: ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// cell is a piece of text in one style.
type cell struct {
	text  string
	style style
	right bool // aligned to the right
}

// words returns a cell of text, which may be a user's: it cannot steer the terminal.
func words(s style, text string) cell {
	if strings.ContainsFunc(text, unicode.IsControl) {
		text = strconv.Quote(text)
	}
	return cell{text: text, style: s}
}

func figure(s style, value any) cell { return cell{fmt.Sprint(value), s, true} }

// bar draws a share from 0 to 1.
func bar(share float64) cell {
	const width = 20
	halves := int(math.Round(share * 2 * width))
	return cell{text: strings.Repeat("━", halves/2) + strings.Repeat("╸", halves%2), style: accent}
}

func (t *terminal) line(s style, format string, args ...any) {
	t.table("", [][]cell{{words(s, fmt.Sprintf(format, args...))}})
}

// section writes a table after an empty line.
func (t *terminal) section(rows [][]cell) {
	t.WriteByte('\n')
	t.table("  ", rows)
}

// table writes rows with their columns lined up.
func (t *terminal) table(indent string, rows [][]cell) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(c.text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row {
			gap := strings.Repeat(" ", widths[i]-uniseg.StringWidth(c.text))
			if t.colour && c.style != plain {
				c.text = "\x1b[" + string(c.style) + "m" + c.text + "\x1b[0m"
			}
			if c.right {
				line.WriteString(gap + c.text + "  ")
			} else {
				line.WriteString(c.text + gap + "  ")
			}
		}
		t.WriteString(indent + strings.TrimRight(line.String(), " ") + "\n")
	}
}

func (t *terminal) flush(w io.Writer) error {
	_, err := io.WriteString(w, t.String())
	return err
}
