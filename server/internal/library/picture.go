package library

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/playback"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/diary"
)

// pictureSide is the long side, in pixels, of a moment shown large.
const pictureSide = 1600

// Thumbnail returns a moment as a small upright JPEG.
func (u User) Thumbnail(ctx context.Context, moment int64) ([]byte, error) {
	var thumbnail []byte
	m, err := u.look(ctx, moment, func(tx store.Tx, _ visibleMoment) (err error) {
		thumbnail, err = store.Thumbnail(tx, moment)
		return err
	})
	if err == nil && m.obscured {
		return media.ObscureJPEG(thumbnail)
	}
	return thumbnail, err
}

// look lets read have a moment that the user may see, and logs the look.
func (u User) look(ctx context.Context, moment int64, read func(store.Tx, visibleMoment) error) (visibleMoment, error) {
	m, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (visibleMoment, error) {
		m, err := u.moment(tx, moment)
		if err != nil {
			return m, err
		}
		return m, read(tx, m)
	})
	if err != nil {
		return m, err
	}
	return m, u.logAccess(ctx, m.recording.viewings(diary.Span{Start: m.Time, End: m.Time + 1})...)
}

// Picture returns a moment as a large upright JPEG without the original's
// metadata, or as its thumbnail if it is obscured or the original is out of reach.
func (u User) Picture(ctx context.Context, moment int64) ([]byte, error) {
	var file store.File
	m, err := u.look(ctx, moment, func(tx store.Tx, m visibleMoment) (err error) {
		file, err = store.FindFile(tx, m.File)
		return err
	})
	if err != nil {
		return nil, err
	}

	var picture []byte
	path, err := file.Locate(u.lib.files)
	switch {
	case err != nil || m.obscured:
	case m.recording.Kind == store.Video:
		picture, err = media.FrameAt(ctx, path, file.Seconds(diary.Span{Start: m.Time}).Start, pictureSide)
	default:
		picture, err = media.Preview(ctx, path, pictureSide)
	}
	if err != nil || m.obscured {
		return u.Thumbnail(ctx, moment)
	}
	return picture, nil
}

// Play opens a video in a form that browsers play, which it first makes if need
// be. A guest gets a copy without metadata, black and silent wherever it is not shared.
func (u User) Play(ctx context.Context, video int64) (*os.File, error) {
	var looks []LogEntry
	audience, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (playback.Audience, error) {
		file, err := store.FindFile(tx, video)
		if err != nil || file.Empty() {
			return playback.Audience{}, cmp.Or(err, store.ErrNoRow)
		}
		f, err := u.footage(tx, file.Recording)
		if err != nil {
			return playback.Audience{}, err
		}
		looks = f.viewings(file.Span)
		return f.audience(file)
	})
	if err := cmp.Or(err, u.logAccess(ctx, looks...)); err != nil {
		return nil, err
	}
	return u.lib.player.Open(ctx, video, audience)
}

// guestsCopy opens what the user sees of a file in the page: a JPEG or an MP4, never the original.
func (u User) guestsCopy(ctx context.Context, file store.File) (io.ReadCloser, error) {
	if !file.Empty() {
		return u.Play(ctx, file.ID)
	}
	f, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (visibleFootage, error) { return u.footage(tx, file.Recording) })
	terms, visible := f.visible.At(file.Start)
	if err != nil || !visible {
		return nil, cmp.Or(err, store.ErrNoRow)
	}
	picture, err := media.Preview(ctx, u.lib.files.Path(file.Path), pictureSide)
	if err == nil && terms.obscured {
		picture, err = media.ObscureJPEG(picture)
	}
	if err != nil { // whose text names the owner's folders
		return nil, cmp.Or(ctx.Err(), fault.Unavailable.Errorf("%s cannot be read; ask its owner to import it again", path.Base(file.Name)))
	}
	return io.NopCloser(bytes.NewReader(picture)), nil
}
