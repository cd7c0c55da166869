package labelfile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"egolens/shared/table"
	"egolens/shared/timeline"
)

// BORIS exports events in two ways. Aggregated events have a row for each state,
// with its start and stop. Tabular events have one row for its start and another
// for its stop. Either has a row for each point event, which has no length.

const (
	borisNone      = "NA"
	borisNoSubject = "No focal subject"
)

var (
	borisKinds  = []string{"Behavior type", "Status"}
	borisStarts = []string{"Start (s)", "Time"}
)

func isBORIS(text string) bool {
	t, _ := table.FindHeader(text, func(t *table.Table) bool {
		return t.Has([]string{"Behavior"}, borisKinds, borisStarts, []string{"Observation id", "Media file", "Media file name", "Media file path"})
	})
	return t != nil
}

// borisEvent is a state, as the rows that begin and end it. In aggregated events those are one row.
type borisEvent struct{ start, stop table.Row }

// borisTable is an export of BORIS.
type borisTable struct {
	*table.Table
	notation table.Notation
	// offset is the one that older tabular exports give above their header, or "0".
	offset string
	// columns remembers where cell found each name.
	columns map[string]int
}

// cell returns a row's cell in the first of some columns that the table has.
func (t borisTable) cell(row table.Row, names ...string) string {
	if _, known := t.columns[names[0]]; !known {
		t.columns[names[0]] = t.Column(names...)
	}
	if cell := row.Cell(t.columns[names[0]]); cell != borisNone {
		return cell
	}
	return ""
}

func readBORIS(r *reader, text string) error {
	labels := r.labelColumn("Behavior")
	parsed, err := table.Parse(text, labels, borisKinds, borisStarts)
	if err != nil {
		return err
	}
	start, stop := parsed.Column(borisStarts...), parsed.Column("Stop (s)", "Time")
	t := borisTable{parsed, parsed.Notation(start, stop), "0", map[string]int{}}
	if match := regexp.MustCompile(`Time offset \(s\)\W+?(-?\d+(?:\.\d+)?)`).FindStringSubmatch(t.Title); match != nil {
		t.offset = match[1]
	}
	values := r.values(parsed, t.Column("Subject"), t.Column(labels...), t.Column(pathNames...), start, stop)
	playlists := t.playlists(r)
	for _, event := range t.events(r) {
		row := Row{
			Where: r.where(event.start.Number), Label: t.cell(event.start, labels...), Values: values(event.start), observed: true,
			firstPhoto: t.cell(event.start, "Image file path start", "Image file path"),
			lastPhoto:  t.cell(event.stop, "Image file path stop", "Image file path"),
		}
		if subject := t.cell(event.start, "Subject"); subject != borisNoSubject {
			row.Person = subject
		}
		switch {
		case event.stop.Number == 0:
			row.Err = errors.New("it starts a state that never stops; mend it in BORIS, with Fix unpaired events")
		case row.firstPhoto != "":
			row.lastPhoto = cmp.Or(row.lastPhoto, row.firstPhoto)
			row.Paths = []string{commonFolder([]string{Slashed(row.firstPhoto), Slashed(row.lastPhoto)})}
		default:
			var span timeline.Span
			if span, row.Err = t.span(event); row.Err == nil {
				for _, part := range playlists[t.cell(event.start, "Observation id")].cut(row, span) {
					r.add(part)
				}
				continue
			}
		}
		r.add(row)
	}
	return nil
}

// events pairs the starts and stops of states. It leaves out point events, unless they mark a photo.
func (t borisTable) events(r *reader) []borisEvent {
	var (
		events []borisEvent
		points []string
		open   = map[string]int{} // the index of each state that has begun
		keys   []int
	)
	for i, name := range t.Columns {
		if name := table.Fold(name); slices.Contains([]string{"observationid", "subject", "behavior"}, name) || strings.HasPrefix(name, "modifier") {
			keys = append(keys, i)
		}
	}
	for _, row := range t.Rows {
		var key strings.Builder
		for _, column := range keys {
			key.WriteString(row.Cell(column) + "\n")
		}
		begun, isOpen := open[key.String()]
		switch kind := strings.ToUpper(t.cell(row, borisKinds...)); {
		case kind == "START":
			open[key.String()], events = len(events), append(events, borisEvent{start: row})
		case kind == "STOP" && isOpen:
			events[begun].stop = row
			delete(open, key.String())
		case kind == "STOP":
			r.note("left out a state that stops but never starts: %s", r.where(row.Number))
		case kind == "POINT" && t.cell(row, "Image file path start", "Image file path") == "":
			points = append(points, r.where(row.Number))
		default:
			events = append(events, borisEvent{row, row})
		}
	}
	if len(points) > 0 {
		r.note("left out point events, which have no length: %s", Some(points))
	}
	return events
}

// span returns an event's seconds into its observation, less the offset that BORIS has added to them.
func (t borisTable) span(event borisEvent) (timeline.Span, error) {
	start, badStart := t.signed(t.cell(event.start, borisStarts...))
	stop, badStop := t.signed(t.cell(event.stop, "Stop (s)", "Time"))
	offset, badOffset := t.signed(cmp.Or(t.cell(event.start, "Time offset (s)"), t.offset))
	return timeline.Span{Start: start - offset, End: stop - offset}, cmp.Or(badStart, badStop, badOffset)
}

func (t borisTable) signed(cell string) (float64, error) {
	digits, negative := strings.CutPrefix(cell, "-")
	seconds, err := t.notation.Seconds(digits)
	if negative {
		seconds = -seconds
	}
	return seconds, err
}
