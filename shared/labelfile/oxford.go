package labelfile

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"egolens/shared/diary"
	"egolens/shared/spreadsheet"
	"egolens/shared/table"
)

// The Oxford wearable camera browser writes a row for each run of photos, with
// the times of the first and the last. It knows nothing of quotation marks: it
// cuts a line at every comma, and drops one that then has too many cells.

const (
	oxfordColumns    = "startTime,endTime,duration,annotation"
	oxfordUnlabelled = "undefined"
	// These stand in for a label's own commas and quotation marks, which they look like.
	smallComma, wideQuote = "\ufe50", "\uff02"
)

// oxfordHeader returns the header of the browser's table, or nil. A diary may have
// the same columns, but neither exactly its four nor its way of writing times.
func oxfordHeader(text string) *table.Table {
	t, _ := table.FindHeader(text, func(t *table.Table) bool {
		return t.Has([]string{"startTime"}, []string{"endTime"}, []string{"annotation"}) && !t.Has(pathNames)
	})
	if t != nil && (strings.Join(t.Columns, ",") == oxfordColumns || regexp.MustCompile(`T\d\d:\d\d:\d\d\.\d{3}Z`).MatchString(text)) {
		return t
	}
	return nil
}

func isOxford(text string) bool { return oxfordHeader(text) != nil }

func readOxford(r *reader, text string) error {
	if r.Dataset {
		return errors.New("the Oxford browser's table does not name its footage; import both into the Library, and export a dataset from there")
	}
	if t := oxfordHeader(text); t.ReadRows() != nil && t.Column("annotation") == len(t.Columns)-1 { // it has left a comma or a quotation mark bare
		text = quoteFrom(text, len(t.Columns)-1)
	}
	return r.readRows(text, func(row *Row) {
		if row.photoTimes = true; row.Label == oxfordUnlabelled {
			row.Label = ""
		}
		row.Label = strings.ReplaceAll(strings.ReplaceAll(row.Label, smallComma, ","), wideQuote, `"`)
	})
}

// quoteFrom makes one cell of all that follows some commas, in each line that begins with a year.
func quoteFrom(text string, commas int) string {
	var quoted strings.Builder
	for line := range strings.Lines(text) {
		if cells := strings.SplitN(line, ",", commas+1); len(cells) > commas && line[0] >= '1' && line[0] <= '2' {
			cells[commas] = `"` + strings.ReplaceAll(strings.TrimSpace(cells[commas]), `"`, `""`) + "\"\n"
			line = strings.Join(cells, ",")
		}
		quoted.WriteString(line)
	}
	return quoted.String()
}

// WriteOxford writes days as the Oxford wearable camera browser does: in UTC,
// with durations in seconds, and with no byte-order mark. Photos without a label
// get rows too, or the browser would give them the label before when it next saves.
func WriteOxford(w io.Writer, days []Day) error {
	stamp := func(at int64) string { return time.UnixMilli(at).UTC().Format("2006-01-02T15:04:05.000Z") }
	disguise := strings.NewReplacer(",", smallComma, `"`, wideQuote)
	table := newCSV(w)
	table.add(strings.Split(oxfordColumns, ","))
	for _, day := range days {
		for _, run := range day.runs() {
			label := oxfordUnlabelled
			if run.Value != "" {
				label = disguise.Replace(spreadsheet.Quote(run.Value))
			}
			table.add([]string{stamp(run.Start), stamp(run.End), seconds(run.Len()), label})
		}
	}
	return table.end()
}

// runs returns the day's stretches of one activity or of none. One of photos
// runs from the time of its first to that of its last.
func (d Day) runs() []diary.Piece[string] {
	var (
		runs    []diary.Piece[string]
		reached int64 // the end of the last run's events
	)
	for _, event := range d.Events {
		span := event.Span
		if photos, isPhotos := d.Photos[event.Recording]; isPhotos {
			first, _ := slices.BinarySearch(photos, span.Start)
			end, _ := slices.BinarySearch(photos, span.End)
			if first == end {
				continue
			}
			span = diary.Span{Start: photos[first], End: photos[end-1]}
		} else if event.Activity == "" {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].Value == event.Activity && reached == event.Start {
			runs[last].End = span.End
		} else {
			runs = append(runs, diary.Piece[string]{Span: span, Value: event.Activity})
		}
		reached = event.End
	}
	return runs
}
