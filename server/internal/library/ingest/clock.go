package ingest

import (
	"cmp"
	"slices"
	"time"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/footage"
)

// lacksDate reports whether neither the file nor its owner has told its date.
func lacksDate(it store.QueuedFile) bool { return it.Capture.Known <= footage.Clock && it.Date == "" }

// recordingOf returns a recording that starts with this file, and the camera's clock then.
func (c *copier) recordingOf(it store.QueuedFile) (store.Recording, time.Time) {
	capture := *it.Capture
	if capture.Known == footage.Nothing {
		capture.Known = footage.Clock
	}
	at, zone := capture.In(c.zone, it.Date.Midnight()).In(c.zone), c.zone
	clock := footage.Reading(at)
	switch capture.Known {
	case footage.Local: // also within the hour that a clock change skips
		clock = capture.Time
	case footage.Clock:
		clock = it.Date.Midnight().Add(capture.Time.Sub(time.Time{}))
	case footage.Zoned:
		if own := footage.Reading(capture.Time); !own.Equal(clock) {
			clock, zone = own, store.OffsetZone(capture.Time)
		}
	default:
	}
	start := at.UnixMilli()
	return store.Recording{
		Owner: c.Owner, Import: c.ID, Span: diary.Span{Start: start, End: start + 1},
		Zone: zone.String(), Shift: start - clock.UnixMilli(), Untimed: it.Capture.Known == footage.Nothing,
	}, clock
}

// insertRecording adds a recording. One with no time of day moves on from
// midnight to the first time that is free, on that date or a later one. Beside
// other footage it would count as a second camera, and its minutes would be lost.
func insertRecording(tx store.Tx, r store.Recording) (store.Recording, error) {
	if r.Untimed {
		const margin = 2 * diary.Minute
		others, err := store.Recordings(tx, r.Owner, diary.Span{Start: r.Start, End: diary.Always.End})
		if err != nil {
			return r, err
		}
		slices.SortFunc(others, func(a, b store.Recording) int { return cmp.Compare(a.Start, b.Start) })
		for _, other := range others {
			if move := (other.End+margin)/diary.Minute*diary.Minute - r.Start; move > 0 && other.Start < r.End+margin {
				r.Start, r.End, r.Shift = r.Start+move, r.End+move, r.Shift+move
			}
		}
	}
	err := r.Insert(tx)
	return r, err
}
