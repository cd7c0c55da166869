package library

import (
	"context"
	"path"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Recording is one camera's photos of one date, or one video.
type Recording struct {
	ID int64 `json:"id"`
	diary.Span
	Kind store.Kind `json:"kind"`
	Name string     `json:"name"`
	Clock
	// Untimed marks footage whose files hold no time of day.
	Untimed bool    `json:"untimed"`
	Videos  []Video `json:"videos"`
	// Folder is where it was imported from, if that is known and the user may know it.
	Folder string `json:"folder"`
	// Cover is a moment to show, or 0.
	Cover int64 `json:"cover"`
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
	// Speed is the seconds on the clock for each second that the video plays.
	Speed float64 `json:"speed"`
}

// Recording returns one of one's own recordings.
func (u User) Recording(ctx context.Context, id int64) (Recording, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) (Recording, error) {
		r, err := u.recording(tx, id, browse)
		if err != nil {
			return Recording{}, err
		}
		return describe(tx, r, diary.Track[bool]{}.Paint(r.Span, true), true)
	})
}

func (t *Timeline) addRecordings(tx store.Tx, g grant) error {
	for rest := g.Recordings; len(rest) > 0; {
		var visible diary.Track[bool]
		r := rest[0]
		for ; len(rest) > 0 && rest[0].ID == r.ID; rest = rest[1:] {
			r.Span, visible = r.Union(rest[0].Span), visible.Paint(rest[0].On(g.Date), true)
		}
		recording, err := describe(tx, r, visible, g.seesFiles())
		if err != nil {
			return err
		}
		t.Recordings = append(t.Recordings, recording)
	}
	return nil
}

// describe returns a recording with those of its videos that are visible, at least in part.
func describe(tx store.Tx, r store.Recording, visible diary.Track[bool], withFolder bool) (_ Recording, err error) {
	recording := Recording{ID: r.ID, Span: r.Span, Kind: r.Kind, Name: r.Name, Clock: Clock{r.Zone, r.Correction}, Untimed: r.Untimed, Videos: []Video{}}
	if len(visible) > 0 {
		recording.Cover, err = store.MomentAt(tx, r.ID, visible[0].Start+visible[0].Len()/2)
	}
	if err == nil && withFolder {
		recording.Folder, err = r.Origin(tx)
	}
	if err != nil || r.Kind != store.Video {
		return recording, err
	}
	files, err := r.Files(tx)
	for _, file := range files {
		if len(visible.Within(file.Span)) > 0 {
			recording.Videos = append(recording.Videos, Video{file.ID, file.Span, path.Base(file.Name), file.Speed})
		}
	}
	return recording, err
}
