package ingest

import (
	"cmp"
	"slices"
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

// insertRecording adds a recording. One with no time of day moves on from
// midnight to the first time that is free, on that date or a later one. Beside
// other footage it would count as a second camera, and its minutes would be lost.
func insertRecording(tx store.Tx, r catalog.Recording) (catalog.Recording, error) {
	if r.Untimed {
		const margin = 2 * diary.Minute
		others, err := catalog.Recordings(tx, r.Owner, diary.Span{Start: r.Start, End: diary.Always.End})
		if err != nil {
			return r, err
		}
		slices.SortFunc(others, func(a, b catalog.Recording) int { return cmp.Compare(a.Start, b.Start) })
		for _, other := range others {
			if move := (other.End+margin)/diary.Minute*diary.Minute - r.Start; move > 0 && other.Start < r.End+margin {
				r.Start, r.End, r.Shift = r.Start+move, r.End+move, r.Shift+move
			}
		}
	}
	err := r.Insert(tx)
	return r, err
}
