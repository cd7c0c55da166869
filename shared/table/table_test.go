package table_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"egolens/shared/table"
)

var required = [][]string{{"path", "file"}, {"label"}}

func TestEveryWayOfSavingGivesTheSameRows(t *testing.T) {
	const clean = "path,label\na.mp4,café\nb.mp4,\"cut, chop\"\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":      "sep=;\npath;label\na.mp4;café\nb.mp4;cut, chop",
		"tabs":            "note\tpath\tlabel\n\ta.mp4\tcafé\nx\tb.mp4\tcut, chop\n",
		"title":           "My \"clips,,\n\n" + clean,
		"other names":     "LABEL , File\n café , a.mp4\n \"cut, chop\",b.mp4\n",
		"empty cells":     ",,,\n,path,label,\n,,,\n,a.mp4,café,,\n\n,b.mp4,\"cut, chop\",\n,,,\n",
		"fenced":          "```csv\n" + clean + "```\n",
		"joined files":    "path,label\na.mp4,café\n\ufeffpath,label\nb.mp4,\"cut, chop\"\n",
	} {
		got, err := read(text)
		require.NoError(t, err, name)
		var cells []string
		for _, row := range got.Rows {
			cells = append(cells, row.Cell(got.Column(required[0]...)), row.Cell(got.Column("label")))
		}
		require.Equal(t, []string{"a.mp4", "café", "b.mp4", "cut, chop"}, cells, name)
	}
}

func TestRowsKnowTheirLine(t *testing.T) {
	got, err := table.Parse("title\npath,label\n\na,\"two\nlines\"\nb,c\n", required...)
	require.NoError(t, err)
	require.Equal(t, []int{4, 6}, []int{got.Rows[0].Number, got.Rows[1].Number})
}

func TestFaultsNameTheRowAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "no row names the columns path, label",
		"path,kind\na,b\n":                "no row names the columns path, label",
		"path,label\na,b\nc,d,e\n":        "row 3 has 3 cells but the header has 2",
		"path,label\na,\"b\nc,d\n":        "row 2 has a stray quotation mark",
		"path,label,Label\na,b,c\n":       `row 1 has two columns named "label"`,
		"path,label\na,caf\xe9\n":         "not UTF-8",
		"\ufeffpath,label\na,\xe9\n":      "not UTF-8",
		"p\x00a\x00t\x00h\x00":            "not UTF-8",
		strings.Repeat(",", 2000) + "a\n": "more than 1000 columns",
	} {
		_, err := read(text)
		require.ErrorContains(t, err, want)
	}
}

func TestTablesPastALimitAreRefused(t *testing.T) {
	for want, text := range map[string]string{
		"after row 2 is longer than 1 MB": "path,label\na,b\n" + strings.Repeat(",", 2<<20),
		"more than 10000000 cells":        "path,label" + strings.Repeat(",x", 998) + strings.Repeat("\na,b", 10_001),
		"more than 1000000 rows":          "path,label" + strings.Repeat("\na", table.MaxRows+1),
	} {
		_, err := table.Parse(text, required...)
		require.ErrorContains(t, err, want)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestAnEndlessFileIsRefused(t *testing.T) {
	_, err := table.Text(endless{})
	require.ErrorContains(t, err, fmt.Sprintf("larger than %d MB", table.MaxBytes>>20))
}

func FuzzRead(f *testing.F) {
	f.Add("title\npath;label;start\na;b;1,5\nc;d;01/02/2026 7:05 pm\n")
	f.Add("\ufeffpath,label,start\r\n\"a\"\"\",b,1:02:03.5\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := read(text)
		if err != nil {
			return
		}
		start := got.Column("start")
		notation := got.Notation(start)
		for _, row := range got.Rows {
			require.True(t, utf8.ValidString(row.Cell(0)))
			if seconds, err := notation.Seconds(row.Cell(start)); err == nil {
				require.GreaterOrEqual(t, seconds, 0.0)
			}
			if date, err := notation.Date(row.Cell(start)); err == nil {
				require.Zero(t, date.Hour())
			}
			if stamp, err := notation.Timestamp(row.Cell(start)); err == nil && !stamp.Dated {
				require.Equal(t, 1970, stamp.Time.Year())
			}
		}
	})
}

func read(file string) (*table.Table, error) {
	text, err := table.Text(strings.NewReader(file))
	if err != nil {
		return nil, err
	}
	return table.Parse(text, required...)
}
