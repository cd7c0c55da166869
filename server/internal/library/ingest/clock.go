package ingest

import (
	"time"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/footage"
)

// undated reports whether neither the file nor its owner has told its date.
func (it item) undated() bool { return it.capture.Known <= footage.Clock && it.date == "" }

// recordingOf returns a recording that starts with this file, and the camera's clock then.
func (c *copier) recordingOf(it item) (catalog.Recording, time.Time) {
	capture := *it.capture
	if capture.Known == footage.Nothing {
		capture.Known = footage.Clock
	}
	at, zone := capture.In(c.zone, it.date.Midnight()).In(c.zone), c.zone
	clock := footage.Reading(at)
	switch capture.Known {
	case footage.Local: // also within the hour that a clock change skips
		clock = capture.Time
	case footage.Clock:
		clock = it.date.Midnight().Add(capture.Time.Sub(time.Time{}))
	case footage.Zoned:
		if own := footage.Reading(capture.Time); !own.Equal(clock) {
			clock, zone = own, catalog.OffsetZone(capture.Time)
		}
	default:
	}
	start := at.UnixMilli()
	return catalog.Recording{
		Owner: c.owner, Import: c.id, Span: diary.Span{Start: start, End: start + 1},
		Zone: zone.String(), Shift: start - clock.UnixMilli(), Untimed: it.capture.Known == footage.Nothing,
	}, clock
}

// insertRecording adds a recording. One with no time of day moves from midnight
// to just after the others like it, where it would otherwise count as a second camera.
func insertRecording(tx store.Tx, r catalog.Recording) (catalog.Recording, error) {
	if r.Untimed {
		others, err := catalog.Recordings(tx, r.Owner, r.Dates(r.Span)[0].In(r.Location()))
		if err != nil {
			return r, err
		}
		for _, other := range others {
			if move := (other.End/diary.Minute+2)*diary.Minute - r.Start; other.Untimed && move > 0 {
				r.Start, r.End, r.Shift = r.Start+move, r.End+move, r.Shift+move
			}
		}
	}
	err := r.Insert(tx)
	return r, err
}
