package ingest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/server/internal/media/vision"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/footage"
)

// thumbnailSide is large enough for a photo's vectors to be taken from its
// thumbnail, so the original is decoded once and never needed again.
const thumbnailSide = 448

// photo is what a new photo adds, besides its file.
type photo struct {
	recording  store.Recording
	clock      time.Time
	thumbnail  []byte
	visibility diary.Visibility
}

func (c *copier) copyPhotos(ctx context.Context, batch []store.QueuedFile) error {
	arrivals, photos := make([]arrival, len(batch)), make([]photo, len(batch))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(2 * runtime.GOMAXPROCS(0)) // half of them wait for the disk
	for i, it := range batch {
		arrivals[i].QueuedFile = it
		group.Go(func() error { return c.preparePhoto(groupCtx, &arrivals[i], &photos[i]) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := c.commit(ctx, arrivals, func(tx store.Tx, i int) error { return photos[i].add(tx, &arrivals[i].file) }); err != nil {
		return err
	}
	return c.settle(ctx, arrivals)
}

func (c *copier) preparePhoto(ctx context.Context, a *arrival, p *photo) (err error) {
	if err := c.identify(ctx, a); err != nil || a.outcome != added {
		return err
	}
	if lacksDate(a.QueuedFile) {
		a.outcome = undated
		return nil
	}
	if p.thumbnail, p.visibility, err = c.decodePhoto(ctx, c.files.Path(a.Path), a.Capture.Turn); err != nil {
		c.fail(a, err)
		return ctx.Err()
	}

	// A camera that does not name itself is known by its folder.
	p.recording, p.clock = c.recordingOf(a.QueuedFile)
	camera := a.Capture.Camera
	if camera == "" || p.recording.Untimed {
		camera = path.Dir(a.Name)
	}
	// A camera that records its offset from UTC follows clock changes, so each offset gets its own recording.
	var offset int64
	if a.Capture.Known > footage.Local {
		offset = p.recording.Shift
	}
	key := sha256.Sum256(fmt.Appendln(nil, camera, p.recording.Zone, offset, p.recording.Untimed))
	p.recording.Kind, p.recording.Name = store.Photos, cmp.Or(a.Capture.Camera, folderName(a.Name))
	p.recording.Folder = fmt.Sprintf("%s/%s-x%x", c.Folder(), p.clock.Format(time.DateOnly), key[:6])
	a.file.Name = path.Base(a.Name)
	a.file.Path, err = c.store(ctx, a, path.Join(p.recording.Folder, a.copyName(p.clock)))
	return err
}

func (p photo) add(tx store.Tx, file *store.File) error {
	r, err := store.RecordingIn(tx, p.recording.Folder)
	if errors.Is(err, store.ErrNoRow) {
		r, err = insertRecording(tx, p.recording)
	}
	if err != nil {
		return err
	}
	file.Start = p.clock.UnixMilli() + r.Shift
	file.End = file.Start
	if err := r.AddFile(tx, file); err != nil {
		return err
	}
	moment := store.Moment{Recording: r.ID, File: file.ID, Time: file.Start, Visibility: p.visibility}
	return moment.Insert(tx, p.thumbnail)
}

func folderName(name string) string {
	if folder := path.Base(path.Dir(name)); folder != "." && folder != "/" {
		return folder
	}
	return "Photos"
}

func (im *Importer) decodePhoto(ctx context.Context, path string, turn int) (thumbnail []byte, visibility diary.Visibility, err error) {
	if err := im.decoding.Acquire(ctx, 1); err != nil {
		return nil, "", err
	}
	defer im.decoding.Release(1)
	side := analysis.Appearance.Spec.FrameSide()
	image, err := media.TurnedImage(ctx, path, side, thumbnailSide, turn)
	if err != nil {
		return nil, "", err
	}
	if image, err = image.Fit(thumbnailSide); err != nil {
		return nil, "", err
	}
	picture, err := image.Picture(side)
	if err != nil {
		return nil, "", err
	}
	thumbnail, err = image.JPEG()
	return thumbnail, visibilityOf(picture), err
}

func visibilityOf(picture feature.Picture) diary.Visibility {
	switch quality := vision.Measure(picture); {
	case quality.Dark():
		return diary.Dark
	case quality.Covered():
		return diary.Covered
	}
	return diary.Clear
}
