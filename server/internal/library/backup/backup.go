// Package backup copies a Library's database and files, and checks each file on the way.
package backup

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"sync"

	"golang.org/x/sync/errgroup"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/store"
)

// copiesAtOnce lets small files share their waits for the disk.
const copiesAtOnce = 8

// Report says what a backup holds.
type Report struct {
	Accounts int `json:"accounts"`
	// Files counts the files that it holds whole.
	Files int `json:"files"`
	// InPlace counts the files that it only refers to, in their archives.
	InPlace int `json:"inPlace"`
	// Damaged names each other file, and says what became of it.
	Damaged []string `json:"damaged"`
}

// copier is a backup under way.
type copier struct {
	from, to disk.Folder

	mu sync.Mutex
	// tried has what is wrong with each file that has had its turn, or nil.
	tried map[string]error
}

// Copy copies a Library into an empty folder. An error means that the copy is of no use.
func Copy(ctx context.Context, from, to disk.Folder) (Report, error) {
	c := copier{from: from, to: to, tried: map[string]error{}}
	for {
		report, files, err := c.snapshot(ctx)
		if err != nil {
			return Report{}, err
		}
		// A file that is missing may have been deleted or cut since the snapshot,
		// and then the next snapshot no longer names it.
		missed, err := c.copyFiles(ctx, files)
		if err != nil {
			return Report{}, err
		}
		if !missed {
			return c.finish(report, files)
		}
	}
}

// snapshot copies the database, and returns the files that the copy needs.
func (c *copier) snapshot(ctx context.Context) (report Report, files []store.Copy, err error) {
	if err := cmp.Or(os.MkdirAll(string(c.to), 0o700), c.to.Remove(store.FileName)); err != nil {
		return report, nil, disk.Explain(err)
	}
	if err := store.Snapshot(ctx, c.from.Path(store.FileName), c.to.Path(store.FileName)); err != nil {
		return report, nil, fmt.Errorf("the Library in %s cannot be copied: %w", path.Dir(string(c.from)), disk.Explain(err))
	}
	db, err := store.Open(ctx, c.to.Path(store.FileName))
	if err != nil {
		return report, nil, err
	}
	err = db.Write(ctx, func(tx store.Tx) error {
		accounts, _ := store.Accounts(tx) // the transaction returns its first failure
		report.Accounts = len(accounts)
		report.InPlace, _ = store.CountInPlace(tx)
		files, _ = store.Copies(tx)
		return store.TrimForBackup(tx)
	})
	return report, files, cmp.Or(err, store.WriteRoster(ctx, db, c.to), db.Close(), c.to.Sync(store.FileName))
}

// copyFiles copies the files that have not had their turn, and reports whether any of those was missing.
func (c *copier) copyFiles(ctx context.Context, files []store.Copy) (missed bool, err error) {
	var waiting []store.Copy
	for _, f := range files {
		if _, tried := c.tried[f.Path]; !tried {
			waiting = append(waiting, f)
		}
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(copiesAtOnce)
	for _, f := range waiting {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			damage, err := c.copyFile(running, f)
			c.mu.Lock()
			defer c.mu.Unlock()
			c.tried[f.Path], missed = damage, missed || errors.Is(damage, errMissing)
			return err
		})
	}
	err = cmp.Or(group.Wait(), ctx.Err())
	return missed, err
}

var (
	errMissing = errors.New("it is missing")
	errChanged = errors.New("it reads differently than when it was imported, and was copied as it is")
)

// copyFile tells what is wrong with a file apart from what stops the backup.
func (c *copier) copyFile(ctx context.Context, f store.Copy) (damage, err error) {
	source, err := os.Open(c.from.Path(f.Path))
	if err == nil {
		defer source.Close()
		var hash []byte
		if hash, err = c.to.Put(ctx, f.Path, source); err == nil && f.Hash != nil && !bytes.Equal(hash, f.Hash) {
			return errChanged, nil
		}
	}
	cause, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok || cause.Path != c.from.Path(f.Path):
		return nil, err
	case errors.Is(cause, fs.ErrNotExist):
		return errMissing, nil
	}
	return fmt.Errorf("it cannot be read (%w), and was left out", cause.Err), nil
}

// finish removes what the last snapshot does not name, and puts the rest safely on the disk.
func (c *copier) finish(report Report, files []store.Copy) (Report, error) {
	report.Damaged = []string{}
	folders := map[string]bool{".": true}
	for _, f := range files {
		if damage := c.tried[f.Path]; damage != nil {
			report.Damaged = append(report.Damaged, fmt.Sprintf("%s (%s, of %s): %v", c.from.Path(f.Path), f.Name, f.Owner, damage))
		}
		folders[path.Dir(f.Path)] = true
		delete(c.tried, f.Path)
	}
	report.Files = len(files) - len(report.Damaged)
	var err error
	for name := range c.tried {
		err = errors.Join(err, c.to.Remove(name))
	}
	for folder := range folders {
		err = errors.Join(err, c.to.Sync(folder))
	}
	return report, err
}
