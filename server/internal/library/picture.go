package library

import (
	"cmp"
	"context"
	"os"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
)

// pictureSide is the long side, in pixels, of a moment shown large.
const pictureSide = 1600

// Thumbnail returns a moment as a small upright JPEG.
func (u User) Thumbnail(ctx context.Context, moment int64) ([]byte, error) {
	return store.View(ctx, u.lib.db, func(tx store.Tx) ([]byte, error) {
		if _, err := u.moment(tx, moment); err != nil {
			return nil, err
		}
		return catalog.Thumbnail(tx, moment)
	})
}

// Picture returns a moment as a large upright JPEG without the original's
// metadata, or as its thumbnail while the original is out of reach.
func (u User) Picture(ctx context.Context, moment int64) ([]byte, error) {
	var (
		m    visibleMoment
		file catalog.File
	)
	err := u.lib.db.Read(ctx, func(tx store.Tx) (err error) {
		if m, err = u.moment(tx, moment); err == nil {
			file, err = catalog.FindFile(tx, m.File)
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	var picture []byte
	path, err := file.Locate(u.lib.files)
	switch {
	case err != nil:
	case m.recording.Kind == catalog.Video:
		picture, err = media.FrameAt(ctx, path, float64(m.Time-file.Start)/1000, pictureSide)
	default:
		picture, err = media.Preview(ctx, path, pictureSide)
	}
	if err != nil {
		return u.Thumbnail(ctx, moment)
	}
	return picture, nil
}

// Play opens a video in a form that browsers play, which it first makes if need
// be. A guest needs the pictures of every day that the video touches.
func (u User) Play(ctx context.Context, video int64) (*os.File, error) {
	err := u.lib.db.Read(ctx, func(tx store.Tx) error {
		file, err := catalog.FindFile(tx, video)
		if err != nil || file.Empty() {
			return cmp.Or(err, store.ErrNoRow)
		}
		_, _, err = u.footage(tx, file.Recording, file.Span)
		return err
	})
	if err != nil {
		return nil, err
	}
	return u.lib.player.Open(ctx, video)
}
