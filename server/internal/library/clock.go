package library

import (
	"cmp"
	"context"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/footage"
)

const (
	// maxCorrection keeps a clock's arithmetic from overflowing.
	maxCorrection = 10_000 * 366 * 24 * diary.Hour
	// MaxRetimed is the most recordings whose clocks are set at once. Other people's edits wait meanwhile.
	MaxRetimed = 5000
)

var errFarOut = fault.Invalid.Errorf("no clock is that far out; check the date")

// Placement is when a recording begins, and the zone in which that is shown.
type Placement struct {
	Start int64  `json:"start"`
	Zone  string `json:"zone"`
}

// Move takes a recording from one placement to another. Swapping the two takes it back.
type Move struct {
	Recording int64     `json:"recording"`
	Name      string    `json:"name"`
	From      Placement `json:"from"`
	To        Placement `json:"to"`
	// Overlaps names a recording that stays, and that this one would newly run alongside.
	Overlaps string `json:"overlaps,omitzero"`
	// Unshares says that some of it would leave a day that is shared, and so become private.
	Unshares bool `json:"unshares,omitzero"`
}

// SetClock changes how a recording's clock is read. Its labels move with it,
// and what it brings to a shared day is private there.
func (u User) SetClock(ctx context.Context, recording int64, clock Clock) error {
	zone, err := store.LoadZone(clock.Zone)
	if err != nil {
		return err
	}
	if outOfRange(clock.Correction) {
		return errFarOut
	}
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		r, err := u.recording(tx, recording, setClocks)
		if err != nil {
			return err
		}
		return keepingCoders(tx, r.Owner, func() error {
			return cmp.Or(move(tx, r, zone, clock.Correction, r.StartWith(zone, clock.Correction)), store.UnshareEmptyDays(tx, r.Owner))
		})
	})
}

// SetClocks makes all of some moves, or none. It refuses if a recording is at neither
// end of its move, so a request that is sent twice moves nothing twice.
func (u User) SetClocks(ctx context.Context, moves []Move) error {
	if err := checkRetimed(len(moves)); err != nil {
		return err
	}
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		first, err := u.recording(tx, moves[0].Recording, setClocks)
		if err != nil {
			return err
		}
		return keepingCoders(tx, first.Owner, func() (err error) {
			for i := 0; i < len(moves) && err == nil; i++ {
				err = u.makeMove(tx, first.Owner, moves[i])
			}
			return cmp.Or(err, store.UnshareEmptyDays(tx, first.Owner))
		})
	})
}

func (u User) makeMove(tx store.Tx, owner int64, m Move) error {
	r, err := u.recording(tx, m.Recording, setClocks)
	if err != nil || r.Owner != owner {
		return cmp.Or(err, store.ErrNoRow)
	}
	zone, err := store.LoadZone(m.To.Zone)
	switch now := (Placement{r.Start, r.Zone}); {
	case err != nil:
		return err
	case outOfRange(m.To.Start):
		return errFarOut
	case now == m.To:
		return nil
	case now != m.From:
		return fault.Invalid.Errorf("no clock was set, because %s has been moved meanwhile; look at the new times and try again", r.Name)
	}
	correction := r.Correction + reading(m.To.Start, zone).UnixMilli() - reading(r.Start, r.Location()).UnixMilli()
	return move(tx, r, zone, correction, m.To.Start)
}

// move has a recording begin at another time, and keeps private what it brings to a shared day.
func move(tx store.Tx, r store.Recording, zone *time.Location, correction, start int64) error {
	if err := checkStart(r.Name, start, zone); err != nil {
		return err
	}
	return cmp.Or(store.TrimShares(tx, r.ID), r.Move(tx, zone, correction, start), store.TrimShares(tx, r.ID))
}

func checkStart(name string, start int64, zone *time.Location) error {
	if err := diary.DateAt(start, zone).Validate(); err != nil {
		return fault.Invalid.Errorf("%s cannot begin then: %w", name, err)
	}
	return nil
}

func checkRetimed(recordings int) error {
	if recordings == 0 || recordings > MaxRetimed {
		return fault.Invalid.Errorf("choose from 1 to %d recordings, not %d", MaxRetimed, recordings)
	}
	return nil
}

func outOfRange(milliseconds int64) bool {
	return milliseconds < -maxCorrection || milliseconds > maxCorrection
}

// reading returns what the clocks of a zone show at a time.
func reading(at int64, zone *time.Location) time.Time {
	return footage.Reading(time.UnixMilli(at).In(zone))
}
