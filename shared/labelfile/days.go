package labelfile

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"egolens/shared/diary"
	"egolens/shared/sensor"
	"egolens/shared/spreadsheet"
)

// Day is one person's day.
type Day struct {
	Person string
	Date   diary.Date
	Zone   *time.Location
	Events []diary.Event
	// Photos has the times of each recording's photos in order, for WriteOxford.
	Photos map[int64][]int64
	// Sensors has means over the day's Epochs, for WriteEpochs.
	Sensors []sensor.Channel
}

// The values of the source column.
const (
	sourcePerson = "person"
	sourceModel  = "model"
)

// WriteEpisodes writes a row for each episode.
func WriteEpisodes(w io.Writer, days []Day) error {
	table := beginCSV(w, "person", "date", "start", "end", "minutes", "label", "source", "by", "confidence")
	for _, day := range days {
		for _, e := range diary.Episodes(day.Events) {
			table.add(day.key(), []string{day.iso(e.Start), day.iso(e.End), spreadsheet.Number(e.Minutes())}, origin(e.Label))
		}
	}
	return table.end()
}

// WriteMinutes writes a row for each activity of each day, and rows without a label
// for the rest of its wear time. Given the wear that makes a day valid, it says of each whether it is.
func WriteMinutes(w io.Writer, days []Day, validWear *float64) error {
	columns := []string{"person", "date", "view", "label", "minutes", "labelled_minutes", "proposed_minutes", "wear_minutes"}
	if validWear != nil {
		columns = append(columns, "valid_day")
	}
	table := beginCSV(w, columns...)
	for _, day := range days {
		budget := diary.DayBudget(day.Date, day.Events)
		var valid []string
		if validWear != nil {
			valid = []string{strings.ToUpper(strconv.FormatBool(budget.IsValid(*validWear)))} // as R and spreadsheets write it
		}
		row := func(view diary.Visibility, a diary.Amount, minutes float64) {
			if minutes > 0 {
				table.add(day.key(), []string{
					string(view), spreadsheet.Quote(a.Activity),
					spreadsheet.Number(minutes), spreadsheet.Number(a.Labelled), spreadsheet.Number(a.Proposed), spreadsheet.Number(budget.Wear),
				}, valid)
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

// WriteEpochs writes a row for each fixed length of time, counted from midnight, from
// a day's first footage to its last. A row has the view and label that fill
// most of it, and says how many seconds that is. A column follows for each sensor's channel.
func WriteEpochs(w io.Writer, days []Day, length int64) error {
	columns := []string{"person", "date", "start", "end", "view", "seconds", "label", "source", "by", "confidence"}
	fixed, channels := len(columns), map[string]int{}
	for _, day := range days {
		for _, channel := range day.Sensors {
			if _, known := channels[channel.Name]; !known {
				channels[channel.Name], columns = len(channels), append(columns, "sensor_"+channel.Name)
			}
		}
	}
	table := beginCSV(w, columns...)
	for _, day := range days {
		events, span, means := day.Events, day.Epochs(length), make([]string, len(columns)-fixed)
		for start := span.Start; start < span.End; start += length {
			for events[0].End <= start {
				events = events[1:]
			}
			for _, channel := range day.Sensors {
				means[channels[channel.Name]] = reading(channel.Means[(start-span.Start)/length])
			}
			epoch := diary.Span{Start: start, End: start + length}
			most, filled := prevailing(events, epoch)
			table.add(day.key(), []string{day.iso(epoch.Start), day.iso(epoch.End), string(most.Visibility), seconds(filled)}, origin(most.Label), means)
		}
	}
	return table.end()
}

// Epochs returns the time from the start of the day's first epoch to the end of its footage.
func (d Day) Epochs(length int64) diary.Span {
	if len(d.Events) == 0 {
		return diary.Span{}
	}
	first, midnight := d.Events[0].Start, d.Date.In(d.Zone).Start
	return diary.Span{Start: first - ((first-midnight)%length+length)%length, End: d.Events[len(d.Events)-1].End}
}

func reading(mean float32) string {
	if math.IsNaN(float64(mean)) {
		return ""
	}
	return strconv.FormatFloat(float64(mean), 'g', 7, 32) // the digits that a float32 holds
}

// prevailing returns the longest event of the view and activity that fill most
// of a span, and how much they fill. Time with no event is a gap.
func prevailing(events []diary.Event, span diary.Span) (most diary.Event, filled int64) {
	type sort struct {
		view     diary.Visibility
		activity string
	}
	var within []diary.Event
	lengths := map[sort]int64{{view: diary.Gap}: span.Len()}
	for i := 0; i < len(events) && events[i].Start < span.End; i++ {
		event := events[i]
		event.Span = event.Intersect(span)
		within = append(within, event)
		lengths[sort{event.Visibility, event.Activity}] += event.Len()
		lengths[sort{view: diary.Gap}] -= event.Len()
	}
	most = slices.MaxFunc(append(within, diary.Event{Visibility: diary.Gap}), func(a, b diary.Event) int {
		return cmp.Or(cmp.Compare(lengths[sort{a.Visibility, a.Activity}], lengths[sort{b.Visibility, b.Activity}]), cmp.Compare(a.Len(), b.Len()))
	})
	return most, lengths[sort{most.Visibility, most.Activity}]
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
	case label.Proposed && label.Confidence == 0: // it was not kept
		return []string{spreadsheet.Quote(label.Activity), sourceModel, spreadsheet.Quote(label.By), ""}
	case label.Proposed:
		return []string{spreadsheet.Quote(label.Activity), sourceModel, spreadsheet.Quote(label.By), spreadsheet.Number(label.Confidence)}
	}
	return []string{spreadsheet.Quote(label.Activity), sourcePerson, spreadsheet.Quote(label.By), ""}
}

func seconds(length int64) string { return strconv.FormatFloat(float64(length)/1000, 'f', -1, 64) }
