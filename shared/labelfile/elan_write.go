package labelfile

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"net/url"
	"slices"
	"time"

	"egolens/shared/diary"
)

const (
	// startProperty holds the moment from which an ELAN file's times count.
	startProperty = "egolens.start"
	labelTier     = "labels"
	proposalTier  = "proposals"
	tierType      = "activity"
)

// WriteELAN writes days as one ELAN file, with people's labels and proposals on
// separate tiers. Given a video, it links that and has its player's times.
// Otherwise times count from the first midnight, so that ELAN shows the time of day.
func WriteELAN(w io.Writer, days []Day, video *Original, now time.Time) error {
	doc := eafDocument{
		Attrs: attributes("AUTHOR", "", "DATE", now.Format(time.RFC3339), "FORMAT", "3.0", "VERSION", "3.0",
			"xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance", "xsi:noNamespaceSchemaLocation", "http://www.mpi.nl/tools/elan/EAFv3.0.xsd"),
		Tiers: []eafTier{{Type: tierType, Name: labelTier}, {Type: tierType, Name: proposalTier}},
	}
	doc.Header.Attrs = attributes("MEDIA_FILE", "", "TIME_UNITS", "milliseconds")
	doc.Type.Attrs = attributes("GRAPHIC_REFERENCES", "false", "LINGUISTIC_TYPE_ID", tierType, "TIME_ALIGNABLE", "true")
	if len(days) > 0 {
		doc.addDays(days, video)
	}
	text, err := xml.MarshalIndent(doc, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func (doc *eafDocument) addDays(days []Day, video *Original) {
	start := days[0].Date.In(days[0].Zone).Start
	if len(days[0].Events) > 0 { // a camera in another zone may begin the day sooner
		start = min(start, days[0].Events[0].Start)
	}
	slot := func(id string, at int64) eafSlot { return eafSlot{id, new(at - start)} }
	if video != nil {
		described := video.Video()
		name := url.PathEscape(described.Name)
		start, doc.Header.Media = video.Start, []eafMedia{{URL: "file:///" + name, Type: "video/*", Relative: "./" + name}}
		slot = func(id string, at int64) eafSlot {
			return eafSlot{id, new(int64(math.Round(1000 * video.PlayerTime(at))))}
		}
	}

	count := 0
	for _, day := range days {
		for _, episode := range diary.Episodes(day.Events) {
			tier := &doc.Tiers[0]
			if episode.Proposed {
				tier = &doc.Tiers[1]
			}
			count++
			a := eafAnnotation{ID: fmt.Sprint("a", count), From: fmt.Sprint("ts", 2*count-1), To: fmt.Sprint("ts", 2*count), Value: episode.Activity}
			tier.Participant, tier.Entries = day.Person, append(tier.Entries, eafEntry{Aligned: &a})
			doc.Order.Slots = append(doc.Order.Slots, slot(a.From, episode.Start), slot(a.To, episode.End))
		}
	}
	slices.SortStableFunc(doc.Order.Slots, func(a, b eafSlot) int { return cmp.Compare(*a.Milliseconds, *b.Milliseconds) })
	doc.Header.Properties = []eafProperty{
		{startProperty, time.UnixMilli(start).In(days[0].Zone).Format(time.RFC3339Nano)},
		{"lastUsedAnnotationId", fmt.Sprint(count)}, // ELAN numbers new annotations from here
	}
}

// attributes pairs each name with the value after it.
func attributes(pairs ...string) []xml.Attr {
	var attrs []xml.Attr
	for pair := range slices.Chunk(pairs, 2) {
		attrs = append(attrs, xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]})
	}
	return attrs
}
