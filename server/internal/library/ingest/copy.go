package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path"
	"slices"
	"time"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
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
	zone, err := catalog.LoadZone(j.Zone)
	if err != nil {
		return err
	}
	// A copy must not take a name that is still in the trash.
	if err := catalog.EmptyTrash(ctx, im.db, im.files); err != nil {
		return err
	}
	c := &copier{Importer: im, job: j, zone: zone}
	waiting, err := c.waiting(ctx)
	if err != nil {
		return err
	}
	var (
		photos []item
		paths  []string
		videos = map[string]item{}
	)
	for _, it := range waiting {
		if c.ahead += c.needs(it); footage.KindOf(it.name) == footage.Photo {
			photos = append(photos, it)
		} else {
			paths, videos[it.path] = append(paths, it.path), it
		}
	}

	for batch := range slices.Chunk(photos, photosAtOnce) {
		if err := c.copyPhotos(ctx, batch); err != nil {
			return err
		}
	}
	for _, names := range footage.Recordings(paths) {
		var chapters []item
		for _, name := range names {
			chapters = append(chapters, videos[name])
		}
		if err := c.copyVideo(ctx, chapters); err != nil {
			return err
		}
	}
	return im.sweep(ctx, j)
}

// waiting returns the queue with its capture times. They are stored before any
// file leaves it, because a name is judged by its neighbours.
func (c *copier) waiting(ctx context.Context) ([]item, error) {
	waiting, err := store.View(ctx, c.db, func(tx store.Tx) ([]item, error) { return items(tx, c.id, "waiting") })
	if err != nil || len(waiting) == 0 {
		return nil, err
	}
	if err := errors.Join(c.reachable(), c.db.Exec(ctx, `UPDATE imports SET progress = 0, total = ? WHERE id = ?`, len(waiting), c.id)); err != nil {
		return nil, err
	}
	slices.SortFunc(waiting, func(a, b item) int { return footage.Compare(a.name, b.name) })
	if !slices.ContainsFunc(waiting, func(it item) bool { return it.capture == nil }) {
		return waiting, nil
	}
	paths := make([]string, len(waiting))
	for i, it := range waiting {
		paths[i] = c.files.Path(it.path)
	}
	captures, err := media.Captures(ctx, paths)
	if err := cmp.Or(err, c.reachable()); err != nil {
		return nil, err
	}
	untimed := map[string]time.Duration{}
	for i, it := range waiting {
		// Photos that tell no time keep their order, a second apart: too little to pass for a real day.
		if folder := path.Dir(it.name); captures[i].Known == footage.Nothing && footage.KindOf(it.name) == footage.Photo {
			captures[i].Time = time.Time{}.Add(untimed[folder])
			untimed[folder] += time.Second
		}
		waiting[i].capture = &captures[i]
	}
	return waiting, writeEach(ctx, c.db, waiting, func(tx store.Tx, it item) error {
		capture, err := json.Marshal(it.capture)
		return cmp.Or(err, tx.Exec(`UPDATE queue SET capture = ? WHERE id = ?`, string(capture), it.id))
	})
}

// reachable tells a card that was pulled out from one whose files are all bad.
func (c *copier) reachable() error {
	if len(c.Paths) == 0 || slices.ContainsFunc(c.Paths, func(root string) bool { _, err := os.Stat(root); return err == nil }) {
		return nil
	}
	return fault.Unavailable.Errorf("%s is no longer there; plug it in, and resume or repeat the import", c.Paths[0])
}

func (c *copier) needs(it item) int64 {
	if c.InPlace {
		return rowBytes
	}
	return it.size + rowBytes
}
