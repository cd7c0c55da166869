package diary

import "time"

// finestBand is the resolution of a row of bands. Shorter events that follow each other share a band.
const finestBand = Minute

// Band is some events with one look, placed on the wall clock.
type Band struct {
	// Event has the times at which the band began and ended.
	Event
	// Clock is what the clocks showed then, in milliseconds from 00:00. It is as long as the event.
	Clock Span `json:"clock"`
	// Repeated says that the clocks have gone back, and an earlier band may have the same readings.
	Repeated bool `json:"repeated,omitzero"`
}

// OnClock places a date's events on the wall clock, each by the zone of its
// recording. Gaps are left out, and events that look alike are joined. Where the
// clocks change, or the zone does, a band ends and the next begins at the new reading.
func OnClock(date Date, events []Event, zoneOf func(recording int64) *time.Location) []Band {
	var (
		bands    []Band
		midnight = date.Midnight().UnixMilli()
		// reached is the latest reading so far.
		reached = Always.Start
	)
	for _, event := range events {
		for rest := event.Span; event.Visibility != Gap && !rest.Empty(); {
			at := time.UnixMilli(rest.Start).In(zoneOf(event.Recording))
			_, offset := at.Zone()
			reading := rest.Start + int64(offset)*Second - midnight
			band := Band{Event: event, Repeated: reading < reached}
			band.Span = rest
			if _, change := at.ZoneBounds(); !change.IsZero() && change.UnixMilli() > rest.Start {
				band.End = min(band.End, change.UnixMilli())
			}
			if band.Repeated {
				band.End = min(band.End, band.Start+reached-reading)
			}
			band.Clock = Span{reading, reading + band.Len()}
			bands, reached, rest.Start = append(bands, band), max(reached, band.Clock.End), band.End
		}
	}
	return joinBands(bands)
}

// joinBands joins the bands that touch and look alike. A run of bands too short to
// tell apart becomes one, which looks like the longest of them.
func joinBands(bands []Band) []Band {
	joined := []Band{}
	var longest int64 // among the parts of the last band
	for _, next := range bands {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			sameClock := last.Repeated == next.Repeated && last.Start-last.Clock.Start == next.Start-next.Clock.Start
			alike := last.End == next.Start && last.Visibility == next.Visibility &&
				last.Activity == next.Activity && last.Proposed == next.Proposed
			if sameClock && (alike || next.End-last.Start <= finestBand) {
				if next.Len() > longest {
					last.Visibility, last.Label, longest = next.Visibility, next.Label, next.Len()
				}
				last.End, last.Clock.End = next.End, next.Clock.End
				continue
			}
		}
		joined, longest = append(joined, next), next.Len()
	}
	return joined
}
