package ingest

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/footage"
)

var errUnknownKind = errors.New("egolens reads no such file; keep it elsewhere if you want it")

// waiting returns the footage that is to be copied, with its capture times, and
// settles the queue's other files.
func (c *copier) waiting(ctx context.Context) ([]store.QueuedFile, error) {
	waiting, err := store.Read(ctx, c.db, func(tx store.Tx) ([]store.QueuedFile, error) { return c.Queue(tx, store.Waiting) })
	if err != nil || len(waiting) == 0 {
		return nil, err
	}
	slices.SortFunc(waiting, func(a, b store.QueuedFile) int { return footage.Compare(a.Name, b.Name) })
	err = c.db.Write(ctx, func(tx store.Tx) error { return c.SetTotal(tx, len(waiting)) })
	if err := errors.Join(c.reachable(waiting...), err); err != nil {
		return nil, err
	}

	var (
		kept   []store.QueuedFile
		others []arrival
	)
	byProducts, err := media.ByProducts(ctx, c.locate(slices.DeleteFunc(slices.Clone(waiting), c.hidden)))
	if err != nil {
		return nil, err
	}
	for _, it := range waiting {
		a := arrival{QueuedFile: it, outcome: byProduct}
		switch {
		case c.hidden(it):
			c.fail(&a, errHidden)
		case byProducts[c.files.Path(it.Path)]:
		case isFootage(it):
			kept = append(kept, it)
			continue
		default:
			c.fail(&a, errUnknownKind)
		}
		others, c.ahead = append(others, a), c.ahead+c.needs(it)
	}
	if err := c.readCaptures(ctx, kept); err != nil { // first, since it needs the sidecars
		return nil, err
	}
	for batch := range slices.Chunk(others, rowsAtOnce) {
		if err := c.settle(ctx, batch); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

// readCaptures gives each file its capture time. They are stored before any file
// leaves the queue, because a name is judged by its neighbours.
func (c *copier) readCaptures(ctx context.Context, files []store.QueuedFile) error {
	if !slices.ContainsFunc(files, func(it store.QueuedFile) bool { return it.Capture == nil }) {
		return nil
	}
	captures, err := media.Captures(ctx, c.locate(files))
	if err := cmp.Or(err, c.reachable(files...)); err != nil {
		return err
	}
	untimed := map[string]time.Duration{}
	for i, it := range files {
		// Photos that tell no time keep their order, a second apart: too little to pass for a real day.
		if folder := path.Dir(it.Name); captures[i].Known == footage.Nothing && footage.KindOf(it.Name) == footage.Photo {
			captures[i].Time = time.Time{}.Add(untimed[folder])
			untimed[folder] += time.Second
		}
		files[i].Capture = cmp.Or(it.Capture, &captures[i])
	}
	return writeEach(ctx, c.db, files, func(tx store.Tx, it store.QueuedFile) error { return it.SaveCapture(tx) })
}

// locate returns where each file can be read.
func (c *copier) locate(files []store.QueuedFile) []string {
	paths := make([]string, len(files))
	for i, it := range files {
		paths[i] = c.files.Path(it.Path)
	}
	return paths
}

// reachable tells a card that was pulled out from one whose files are bad. It
// asks for the files' own folders, since the card's mount point may stay.
func (c *copier) reachable(files ...store.QueuedFile) error {
	checked := ""
	for _, it := range files {
		if folder := filepath.Dir(it.Path); folder != checked && filepath.IsAbs(folder) {
			if _, err := os.Stat(folder); err != nil {
				return fault.Unavailable.Errorf("%s is no longer there; plug it in, and resume or repeat the import", folder)
			}
			checked = folder
		}
	}
	return nil
}
