package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/store"
)

func lockName(id int64) string { return fmt.Sprint("import-", id) }

// Run takes an import as far as it can go. If another process is running it, Run waits for that.
func (im *Importer) Run(ctx context.Context, owner, id int64, ex extract.Extractor) error {
	if err := im.db.Read(ctx, func(tx store.Tx) error { _, err := ownJob(tx, owner, id); return err }); err != nil {
		return err
	}
	unlock, err := im.files.Lock(ctx, lockName(id))
	if err != nil {
		return err
	}
	defer unlock()
	return im.run(ctx, id, ex)
}

// run is Run for a caller that holds the import's lock. It stores any error in the report.
func (im *Importer) run(ctx context.Context, id int64, ex extract.Extractor) error {
	var last job
	for {
		j, err := store.Read(ctx, im.db, func(tx store.Tx) (job, error) { return findJob(tx, id) })
		switch {
		case errors.Is(err, store.ErrNoRow) && last.ID != 0: // its account was deleted
			return im.sweep(ctx, last)
		case errors.Is(err, store.ErrNoRow):
			return nil
		case err != nil:
			return err
		}

		switch last = j; {
		case j.Stage == Copying:
			err = im.copyAll(ctx, j)
		case j.Stage == Analysing:
			err = im.analyseAll(ctx, j, ex)
		case j.Dismissed():
			if err = im.sweep(ctx, j); err == nil {
				return im.db.Write(ctx, j.Delete)
			}
		default:
			return nil
		}
		if err == nil {
			err = im.db.Write(ctx, j.moveOn)
		}
		// A row that has gone means a deletion or a dismissal: look again at what is left to do.
		if err != nil && !errors.Is(err, store.ErrNoRow) {
			if ctx.Err() == nil {
				_ = im.db.Write(ctx, func(tx store.Tx) error { return j.SetError(tx, err) }) // the disk may be full
			}
			return err
		}
	}
}

// moveOn ends the job's stage, unless more work has come meanwhile.
func (j job) moveOn(tx store.Tx) error {
	states, err := j.QueueStates(tx)
	if err != nil {
		return err
	}
	tasks, err := j.tasks(tx)
	next := Done
	switch {
	case err != nil:
		return err
	case slices.Contains(states, store.Waiting):
		next = Copying
	case len(tasks) > 0:
		next = Analysing
	case slices.Contains(states, store.Undated):
		next = Asking
	}
	if j.Stage == Copying {
		err = noteTogether(tx, j.Import)
	}
	return cmp.Or(err, j.MoveTo(tx, next))
}

// sweep removes from the import's folder what no row names: the copies that a
// kill cut short, and uploads that have been dealt with.
func (im *Importer) sweep(ctx context.Context, j job) error {
	inUse, err := store.Read(ctx, im.db, j.PathsInUse)
	if err != nil {
		return err
	}
	keep := map[string]bool{}
	for _, name := range inUse {
		keep[im.files.Path(name)] = true
	}
	// An upload may be on the disk and not yet in the queue.
	receiving := func() bool {
		now, _ := store.Read(ctx, im.db, func(tx store.Tx) (store.Import, error) { return store.FindImport(tx, j.ID) })
		return now.Stage == Receiving || slices.Contains(im.underWay(), j.ID)
	}

	var folders []string
	err = filepath.WalkDir(im.files.Path(j.Folder()), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case entry.IsDir():
			folders = append(folders, path)
		case !keep[path] && !receiving():
			return os.RemoveAll(path)
		}
		return nil
	})
	for _, folder := range slices.Backward(folders) {
		if !receiving() {
			_ = os.Remove(folder) // only an empty one goes
		}
	}
	return errors.Join(err, store.EmptyTrash(ctx, im.db, im.files))
}
