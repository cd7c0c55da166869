package ingest

import (
	"context"
	"slices"
	"time"

	"egolens/server/internal/library/store"
	"egolens/shared/footage"
)

const (
	// photosAtOnce is how many photos one transaction adds, while labels wait.
	photosAtOnce = 32
	// rowBytes is about what a file adds to the database.
	rowBytes = 48 << 10
)

// copier is an import while it copies.
type copier struct {
	*Importer
	job
	zone *time.Location
	// ahead is the bytes that the rest of the queue may need.
	ahead int64
}

// copyAll takes every waiting file into the Library, or notes why not.
func (im *Importer) copyAll(ctx context.Context, j job) error {
	zone, err := store.LoadZone(j.Zone)
	if err != nil {
		return err
	}
	// A copy must not take a name that is still in the trash.
	if err := store.EmptyTrash(ctx, im.db, im.files); err != nil {
		return err
	}
	c := &copier{Importer: im, job: j, zone: zone}
	waiting, err := c.waiting(ctx)
	if err != nil {
		return err
	}
	var (
		photos, videos []store.QueuedFile
		paths          []string
		captures       []footage.Capture
	)
	for _, it := range waiting {
		if c.ahead += c.needs(it); footage.KindOf(it.Name) == footage.Photo {
			photos = append(photos, it)
		} else {
			videos, paths, captures = append(videos, it), append(paths, it.Path), append(captures, *it.Capture)
		}
	}

	for batch := range slices.Chunk(photos, photosAtOnce) {
		if err := c.copyPhotos(ctx, batch); err != nil {
			return err
		}
	}
	for _, recording := range footage.Recordings(paths, captures) {
		var chapters []store.QueuedFile
		for _, i := range recording {
			chapters = append(chapters, videos[i])
		}
		if err := c.copyVideo(ctx, chapters); err != nil {
			return err
		}
	}
	return im.sweep(ctx, j)
}

func (c *copier) needs(it store.QueuedFile) int64 {
	if c.InPlace {
		return rowBytes
	}
	return it.Size + rowBytes
}
