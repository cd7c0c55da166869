package ingest

import (
	"cmp"
	"context"
	"fmt"
	"path"

	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/diary"
)

// copyVideo adds a video's chapters, each following on from the one before.
// They leave the queue together, so that after a kill the rest still find it.
func (c *copier) copyVideo(ctx context.Context, chapters []store.QueuedFile) error {
	arrivals := make([]arrival, len(chapters))
	ahead := c.ahead
	var previous int64 // the file of the chapter before, or 0
	for i, it := range chapters {
		a := &arrivals[i]
		a.QueuedFile = it
		r, err := c.prepareVideo(ctx, a, previous != 0)
		if err != nil {
			return err
		}
		if err := c.commit(ctx, arrivals[i:i+1], func(tx store.Tx, _ int) error { return c.addVideo(tx, r, previous, &a.file) }); err != nil {
			return err
		}
		previous = a.file.ID
		c.ahead -= c.needs(it)
	}
	c.ahead = ahead
	return c.settle(ctx, arrivals)
}

// prepareVideo copies a chapter, and returns the recording that it would begin.
func (c *copier) prepareVideo(ctx context.Context, a *arrival, follows bool) (r store.Recording, err error) {
	if err := c.identify(ctx, a); err != nil || a.outcome != added {
		return r, err
	}
	info, err := media.Verify(ctx, c.files.Path(a.Path))
	if err != nil {
		c.fail(a, err)
		return r, ctx.Err()
	}
	if lacksDate(a.QueuedFile) && !follows {
		a.outcome = undated
		return r, nil
	}

	r, clock := c.recordingOf(a.QueuedFile)
	r.Kind, r.Name = store.Video, path.Base(a.Name)
	r.Folder = fmt.Sprintf("%s/x%x", c.Folder(), a.file.Hash[:6])
	a.file.Name, a.file.Aspect = r.Name, float64(info.Width)/float64(info.Height)
	a.file.Speed = cmp.Or(a.Capture.Speed, 1)
	a.file.End = max(1, a.file.Time(info.Duration))
	a.file.Path, err = c.store(ctx, a, path.Join(r.Folder, a.copyName(clock)))
	return r, err
}

// addVideo adds a file, whose span starts at 0, after the previous chapter or to the new recording r.
func (c *copier) addVideo(tx store.Tx, r store.Recording, previous int64, file *store.File) (err error) {
	if previous == 0 {
		r.End = r.Start + file.End
		r, err = insertRecording(tx, r)
		file.Span = r.Span
	} else {
		var before store.File
		if before, err = store.FindFile(tx, previous); err != nil {
			return err
		}
		file.Span = diary.Span{Start: before.End, End: before.End + file.End}
		r, err = c.reopen(tx, before.Recording, file.Span)
	}
	if err != nil {
		return err
	}
	return r.AddFile(tx, file)
}
