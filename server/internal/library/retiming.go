package library

import (
	"cmp"
	"context"
	"slices"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/footage"
)

// Retiming says how to correct several clocks. A new zone comes first, and keeps what
// each clock read. Then one recording is moved, and the others keep their distance from it.
type Retiming struct {
	Recordings []int64 `json:"recordings"`
	// Zone, unless empty, becomes every recording's.
	Zone string `json:"zone"`
	// Anchor is the recording that is moved, or 0 for the earliest.
	Anchor int64 `json:"anchor"`
	// Began, unless empty, is when the anchor really began, as in 2026-03-01T09:30:00.
	Began string `json:"began"`
	// Shift is the milliseconds to add to the anchor's clock, if Began is empty.
	Shift int64 `json:"shift"`
}

// PreviewClocks returns the moves that a retiming calls for, in the order of its recordings. It changes nothing.
func (u User) PreviewClocks(ctx context.Context, retiming Retiming) ([]Move, error) {
	if err := checkRetimed(len(retiming.Recordings)); err != nil {
		return nil, err
	}
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]Move, error) {
		all, err := u.recordings(tx, setClocks, diary.Always)
		if err != nil {
			return nil, err
		}
		staying := map[int64]store.Recording{}
		for _, r := range all {
			staying[r.ID] = r
		}
		var moving []store.Recording
		for _, id := range retiming.Recordings {
			r, own := staying[id]
			if !own {
				return nil, store.ErrNoRow
			}
			moving = append(moving, r)
			delete(staying, id)
		}
		moves, err := retiming.moves(moving)
		if err != nil {
			return nil, err
		}

		var others []diary.Piece[string]
		for _, r := range all {
			if _, stays := staying[r.ID]; stays {
				others = append(others, diary.Piece[string]{Span: r.Span, Value: r.Name})
			}
		}
		occupied := diary.Flatten(others)
		for i, r := range moving {
			if err := moves[i].warn(tx, r, occupied); err != nil {
				return nil, err
			}
		}
		return moves, nil
	})
}

func (t Retiming) moves(recordings []store.Recording) ([]Move, error) {
	var (
		moves  []Move
		anchor time.Time
	)
	for _, r := range recordings {
		zone := r.Location()
		if t.Zone != "" {
			var err error
			if zone, err = store.LoadZone(t.Zone); err != nil {
				return nil, err
			}
		}
		start := time.UnixMilli(r.StartWith(zone, r.Correction)).In(zone)
		if r.ID == t.Anchor || t.Anchor == 0 && (anchor.IsZero() || start.Before(anchor)) {
			anchor = start
		}
		moves = append(moves, Move{Recording: r.ID, Name: r.Name, From: Placement{r.Start, r.Zone}, To: Placement{start.UnixMilli(), zone.String()}})
	}
	by, err := t.distance(anchor)
	if err != nil {
		return nil, err
	}
	for i := range moves {
		moves[i].To.Start += by
		zone, err := store.LoadZone(moves[i].To.Zone)
		if err = cmp.Or(err, checkStart(moves[i].Name, moves[i].To.Start, zone)); err != nil {
			return nil, err
		}
	}
	return moves, nil
}

// distance returns the milliseconds by which the anchor, which begins at this time, has to move.
func (t Retiming) distance(anchor time.Time) (int64, error) {
	switch {
	case anchor.IsZero():
		return 0, fault.Invalid.Errorf("the recording to go by is not among those chosen; choose one of them")
	case outOfRange(t.Shift):
		return 0, errFarOut
	}
	was := footage.Reading(anchor)
	clock := time.UnixMilli(was.UnixMilli() + t.Shift).UTC()
	if t.Began != "" {
		var err error
		if clock, err = time.Parse("2006-01-02T15:04:05", t.Began); err != nil {
			return 0, fault.Invalid.Errorf("%q is not a date and a time; write it as 2026-03-01T09:30:00", t.Began)
		}
		clock = clock.Add(time.Duration(was.Nanosecond())) // which the user cannot see
	}
	if clock.Equal(was) { // within an hour that the clocks repeat, a reading has two times
		return 0, nil
	}
	return clock.UnixMilli() + store.ShiftIn(anchor.Location(), clock) - anchor.UnixMilli(), nil
}

// warn notes what else the move would do. Occupied has the names of the recordings that stay.
func (m *Move) warn(tx store.Tx, r store.Recording, occupied diary.Track[string]) error {
	by := m.To.Start - m.From.Start
	moved := func(span diary.Span) diary.Span { return diary.Span{Start: span.Start + by, End: span.End + by} }
	before := occupied.Within(r.Span)
	for _, other := range occupied.Within(moved(r.Span)) {
		if !slices.ContainsFunc(before, func(p diary.Piece[string]) bool { return p.Value == other.Value }) {
			m.Overlaps = other.Value
			break
		}
	}
	zone, err := store.LoadZone(m.To.Zone)
	if err != nil {
		return err
	}
	dates, err := r.SharedDates(tx)
	m.Unshares = slices.ContainsFunc(dates, func(date diary.Date) bool {
		shared := moved(r.On(date))
		return shared.Intersect(date.In(zone)).Len() < shared.Len()
	})
	return err
}
