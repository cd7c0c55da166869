package library

import (
	"cmp"
	"context"
	"path"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// MaxCorrection is the largest clock correction: enough for a camera that woke up in 1970.
const MaxCorrection = 100 * 366 * 24 * diary.Hour

// Recording is one camera's photos of one date, or one video.
type Recording struct {
	ID int64 `json:"id"`
	diary.Span
	Kind string `json:"kind"` // photos or video
	Name string `json:"name"`
	Clock
	// Untimed marks footage whose files hold no time of day.
	Untimed bool    `json:"untimed"`
	Videos  []Video `json:"videos"`
}

// Clock says how to read a camera's clock.
type Clock struct {
	Zone string `json:"zone"`
	// Correction is the milliseconds to add to it.
	Correction int64 `json:"correction"`
}

// Video is one file of a recording.
type Video struct {
	ID int64 `json:"id"`
	diary.Span
	Name string `json:"name"`
}

// SetClock changes how a recording's clock is read. Its labels move with it.
func (u User) SetClock(ctx context.Context, recording int64, clock Clock) error {
	zone, err := catalog.LoadZone(clock.Zone)
	if err != nil {
		return err
	}
	if clock.Correction < -MaxCorrection || clock.Correction > MaxCorrection {
		return fault.Invalid.Errorf("a clock cannot be corrected by more than 100 years; check the correction")
	}
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		r, err := u.ownRecording(tx, recording)
		if err != nil {
			return err
		}
		return cmp.Or(r.SetClock(tx, zone, clock.Correction), u.unshareEmpty(tx))
	})
}

func (t *Timeline) addRecordings(tx store.Tx, g grant) error {
	for _, r := range g.Recordings {
		recording := Recording{r.ID, r.Span, string(r.Kind), r.Name, Clock{r.Zone, r.Correction}, r.Untimed, []Video{}}
		if r.Kind == catalog.Video {
			files, err := r.Files(tx)
			if err != nil {
				return err
			}
			for _, file := range files {
				if file.Overlaps(r.On(g.Date)) {
					recording.Videos = append(recording.Videos, Video{file.ID, file.Span, path.Base(file.Name)})
				}
			}
		}
		t.Recordings = append(t.Recordings, recording)
	}
	return nil
}
