// Package tabulate writes labelled days as CSV tables. People's text stays text
// in a spreadsheet.
package tabulate

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"time"

	"egolens/shared/diary"
	"egolens/shared/spreadsheet"
)

// Day is one person's day.
type Day struct {
	Person string
	Date   diary.Date
	Zone   *time.Location
	Events []diary.Event
}

// The values of the source column.
const (
	Person = "person"
	Model  = "model"
)

// Episodes writes a row for each episode.
func Episodes(w io.Writer, days []Day) error {
	table := begin(w, "person", "date", "start", "end", "minutes", "label", "source", "by", "confidence")
	for _, day := range days {
		for _, e := range diary.Episodes(day.Events) {
			table.add(day.key(), []string{day.iso(e.Start), day.iso(e.End), spreadsheet.Number(e.Minutes())}, origin(e.Label))
		}
	}
	return table.end()
}

// Minutes writes a row for each activity of each day, and rows without a label
// for the rest of its wear time.
func Minutes(w io.Writer, days []Day) error {
	table := begin(w, "person", "date", "view", "label", "minutes", "labelled_minutes", "proposed_minutes", "wear_minutes")
	for _, day := range days {
		budget := diary.DayBudget(day.Date, day.Events)
		row := func(view diary.View, a diary.Amount, minutes float64) {
			if minutes > 0 {
				table.add(day.key(), []string{
					string(view), spreadsheet.Quote(a.Activity),
					spreadsheet.Number(minutes), spreadsheet.Number(a.Labelled), spreadsheet.Number(a.Proposed), spreadsheet.Number(budget.Wear),
				})
			}
		}
		for _, amount := range budget.Activities {
			row(diary.Clear, amount, amount.Labelled+amount.Proposed)
		}
		row(diary.Clear, diary.Amount{}, budget.Unlabelled)
		row(diary.Dark, diary.Amount{}, budget.Dark)
		row(diary.Covered, diary.Amount{}, budget.Covered)
	}
	return table.end()
}

// Epochs writes a row for each fixed length of time, counted from midnight, from
// a day's first footage to its last. A row has the view and label that fill
// most of it, and says how many seconds that is.
func Epochs(w io.Writer, days []Day, length int64) error {
	table := begin(w, "person", "date", "start", "end", "view", "seconds", "label", "source", "by", "confidence")
	for _, day := range days {
		if len(day.Events) == 0 {
			continue
		}
		events, midnight := day.Events, day.Date.In(day.Zone).Start
		start := events[0].Start - ((events[0].Start-midnight)%length+length)%length
		for end := events[len(events)-1].End; start < end; start += length {
			for events[0].End <= start {
				events = events[1:]
			}
			epoch := diary.Span{Start: start, End: start + length}
			most, filled := prevailing(events, epoch)
			table.add(day.key(), []string{day.iso(epoch.Start), day.iso(epoch.End), string(most.View), seconds(filled)}, origin(most.Label))
		}
	}
	return table.end()
}

// Oxford writes episodes as the Oxford wearable camera browser does: in UTC,
// with durations in seconds.
func Oxford(w io.Writer, days []Day) error {
	const layout = "2006-01-02T15:04:05.000Z"
	table := table{csv.NewWriter(w)} // its readers expect no byte-order mark
	table.add([]string{"startTime", "endTime", "duration", "annotation"})
	for _, day := range days {
		var activities diary.Track[string]
		for _, e := range diary.Episodes(day.Events) {
			activities = activities.Paint(e.Span, e.Activity)
		}
		for _, a := range activities.Joined() {
			table.add([]string{
				time.UnixMilli(a.Start).UTC().Format(layout), time.UnixMilli(a.End).UTC().Format(layout), seconds(a.Len()), spreadsheet.Quote(a.Value),
			})
		}
	}
	return table.end()
}

// Example is a row of a dataset table. Start and End are as `evaluate` reads them.
type Example struct {
	Path, Label, Start, End string
	Person                  string
	Date                    diary.Date
}

// Dataset writes the table that `evaluate` and `train` read.
func Dataset(w io.Writer, examples []Example) error {
	table := begin(w, "path", "label", "start", "end", "person", "day")
	for _, e := range examples {
		table.add([]string{e.Path, spreadsheet.Quote(e.Label), e.Start, e.End, spreadsheet.Quote(e.Person), string(e.Date)})
	}
	return table.end()
}

// prevailing returns the longest event of the view and activity that fill most
// of a span, and how much they fill. Time with no event is a gap.
func prevailing(events []diary.Event, span diary.Span) (most diary.Event, filled int64) {
	type sort struct {
		view     diary.View
		activity string
	}
	var within []diary.Event
	lengths := map[sort]int64{{view: diary.Gap}: span.Len()}
	for i := 0; i < len(events) && events[i].Start < span.End; i++ {
		event := events[i]
		event.Span = event.Intersect(span)
		within = append(within, event)
		lengths[sort{event.View, event.Activity}] += event.Len()
		lengths[sort{view: diary.Gap}] -= event.Len()
	}
	most = slices.MaxFunc(append(within, diary.Event{View: diary.Gap}), func(a, b diary.Event) int {
		return cmp.Or(cmp.Compare(lengths[sort{a.View, a.Activity}], lengths[sort{b.View, b.Activity}]), cmp.Compare(a.Len(), b.Len()))
	})
	return most, lengths[sort{most.View, most.Activity}]
}

func (d Day) key() []string { return []string{spreadsheet.Quote(d.Person), string(d.Date)} }

// iso writes a time in ISO 8601 with its offset. Every row has one layout, as statistics packages expect.
func (d Day) iso(at int64) string {
	return time.UnixMilli(at).In(d.Zone).Format("2006-01-02T15:04:05.000-07:00")
}

// origin returns the cells label, source, by and confidence.
func origin(label diary.Label) []string {
	switch {
	case label.Activity == "":
		return make([]string, 4)
	case label.Proposed:
		return []string{spreadsheet.Quote(label.Activity), Model, spreadsheet.Quote(label.By), spreadsheet.Number(label.Confidence)}
	}
	return []string{spreadsheet.Quote(label.Activity), Person, spreadsheet.Quote(label.By), ""}
}

func seconds(length int64) string { return strconv.FormatFloat(float64(length)/1000, 'f', -1, 64) }

// table keeps its first error until the end.
type table struct{ csv *csv.Writer }

// begin writes the header.
func begin(w io.Writer, columns ...string) table {
	t := table{csv.NewWriter(w)}
	columns[0] = spreadsheet.Mark + columns[0]
	t.add(columns)
	return t
}

func (t table) add(cells ...[]string) { _ = t.csv.Write(slices.Concat(cells...)) }

func (t table) end() error {
	t.csv.Flush()
	return t.csv.Error()
}
