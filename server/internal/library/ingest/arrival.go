package ingest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media/metadata"
	"egolens/shared/diary"
)

// outcome is what becomes of a file.
type outcome int

const (
	added outcome = iota
	known
	deleted
	byProduct
	undated
	failed
)

// arrival is a file on its way into the Library.
type arrival struct {
	store.QueuedFile
	outcome outcome
	problem string
	// file is the new one or, if known, the Library's.
	file store.File
	// replacement is where a known file is to be found from now on, if that changes.
	replacement string
	// restore says that what was deleted from a known video is wanted back.
	restore bool
	// damaged says that the Library's copy of a known file is lost or no longer whole.
	damaged bool
}

// fail notes what is wrong with the file, under the name that its owner knows.
func (c *copier) fail(a *arrival, err error) {
	if cause, ok := errors.AsType[*fs.PathError](err); ok && err == error(cause) { //nolint:errorlint // only a bare one lacks a remedy
		err = fmt.Errorf("%w; check that it can be read", cause.Err)
	}
	a.outcome, a.problem = failed, a.Name+": "+strings.TrimPrefix(err.Error(), c.files.Path(a.Path)+": ")
}

// identify finds out whether the Library has the file, or has had it.
func (c *copier) identify(ctx context.Context, a *arrival) (err error) {
	if a.file.Hash, err = disk.HashFile(ctx, c.files.Path(a.Path)); err == nil {
		a.file.Fingerprint, err = disk.Fingerprint(c.files.Path(a.Path))
	}
	if err != nil {
		c.fail(a, err)
		return ctx.Err()
	}
	if err := c.db.Read(ctx, func(tx store.Tx) error { return c.recognise(tx, a) }); err != nil || a.outcome != known {
		return err
	}

	_, lost := a.file.Locate(c.files)
	if !a.file.InPlace() {
		if a.damaged, err = c.damaged(ctx, a.file); err != nil {
			return err
		}
	}
	// A known file is also stored again if its archive has moved, or if it was
	// imported in place and a copy is now wanted.
	if a.restore || a.damaged || lost != nil || a.file.InPlace() && !c.InPlace {
		a.replacement, err = c.store(ctx, a, path.Join(c.Folder(), "again", a.copyName(time.UnixMilli(a.file.Start).UTC())))
	}
	return err
}

// damaged reports whether the Library's copy of a file is lost or reads wrongly.
// A copy that has no checksum is damaged only if it cannot be read.
func (c *copier) damaged(ctx context.Context, file store.File) (bool, error) {
	want, err := store.Read(ctx, c.db, file.CopyHash)
	if err != nil {
		return false, err
	}
	hash, unreadable := disk.HashFile(ctx, c.files.Path(file.Path))
	return unreadable != nil || want != nil && !bytes.Equal(hash, want), ctx.Err()
}

// copyName names the file's copy, given the camera's clock.
func (a *arrival) copyName(clock time.Time) string {
	return metadata.TurnedName(a.file.CopyName(clock), a.Capture.Turn)
}

// recognise sets the outcome of a file that is known or was deleted.
func (c *copier) recognise(tx store.Tx, a *arrival) error {
	file, err := store.FileOf(tx, c.Owner, a.file.Hash)
	if err == nil {
		holes, err := store.Recording{ID: file.Recording}.Holes(tx)
		a.outcome, a.file, a.restore = known, file, c.Again && len(holes.Within(file.Span)) > 0
		return err
	} else if !errors.Is(err, store.ErrNoRow) {
		return err
	}
	wasDeleted, err := store.WasDeleted(tx, c.Owner, a.file.Hash)
	if wasDeleted && !c.Again {
		a.outcome = deleted
	}
	return err
}

// store keeps the file under a name, or where it is, and returns the path to record.
func (c *copier) store(ctx context.Context, a *arrival, name string) (string, error) {
	if err := c.files.CheckSpace(c.ahead); err != nil {
		return "", err
	}
	switch {
	case c.InPlace:
		return a.Path, nil
	case !path.IsAbs(a.Path): // an upload, which was read back when it came
		return name, c.files.Link(ctx, name, a.Path)
	}
	err := c.files.Copy(ctx, name, a.Path, a.file.Hash)
	if cause, ok := errors.AsType[*fs.PathError](err); errors.Is(err, disk.ErrChanged) || ok && cause.Path == a.Path {
		c.fail(a, err)
		return "", nil
	}
	return name, err
}

// commit records a batch of files, once their copies are safely on the disk.
// Add is called with the index of each new one.
func (c *copier) commit(ctx context.Context, batch []arrival, add func(store.Tx, int) error) error {
	folders := map[string]bool{}
	for _, a := range batch {
		if stored := cmp.Or(a.replacement, a.file.Path); stored != "" && !path.IsAbs(stored) && (a.outcome == added || a.replacement != "") {
			folders[path.Dir(stored)] = true
		}
		if a.outcome == failed {
			if err := c.reachable(a.QueuedFile); err != nil {
				return err
			}
		}
	}
	for folder := range folders {
		if err := c.files.Sync(folder); err != nil {
			return err
		}
	}
	return c.db.Write(ctx, func(tx store.Tx) (err error) {
		err = c.Advance(tx, 0)
		for i := 0; i < len(batch) && err == nil; i++ {
			a := &batch[i]
			if a.outcome == added { // an identical file may have been added since this one was identified
				err = c.recognise(tx, a)
			}
			switch {
			case err != nil:
			case a.outcome == added:
				err = add(tx, i)
			case a.replacement != "":
				err = c.replace(tx, a)
			}
			if err == nil && (a.outcome == added || a.outcome == known) {
				err = a.file.AddOrigin(tx, a.Name)
			}
		}
		return err
	})
}

func (c *copier) replace(tx store.Tx, a *arrival) error {
	file, err := store.FindFile(tx, a.file.ID)
	if err == nil && a.restore {
		_, err = c.reopen(tx, file.Recording, file.Span)
	}
	if err == nil && a.damaged && !file.Empty() { // what was converted from it may be spoilt too
		err = store.Discard(tx, file.PlayableFolder())
	}
	return cmp.Or(err, file.Replace(tx, a.replacement))
}

// reopen hands an earlier import's recording to this one, and takes back any deletion within a span of it.
func (c *copier) reopen(tx store.Tx, recording int64, span diary.Span) (store.Recording, error) {
	r, err := store.FindRecording(tx, recording)
	return r, cmp.Or(err, r.Restore(tx, span), c.Import.Adopt(tx, recording))
}

// settle takes files off the queue, or leaves them there with the reason.
func (c *copier) settle(ctx context.Context, batch []arrival) error {
	err := c.db.Write(ctx, func(tx store.Tx) (err error) {
		for i := 0; i < len(batch) && err == nil; i++ {
			switch a := batch[i]; a.outcome {
			case undated:
				err = a.SetState(tx, store.Undated, "")
			case failed:
				err = a.SetState(tx, store.Failed, a.problem)
			default:
				err = a.Dequeue(tx)
			}
		}
		return cmp.Or(err, c.Advance(tx, len(batch)), c.Count(tx, count(batch)))
	})
	for _, a := range batch {
		if c.ahead -= c.needs(a.QueuedFile); err == nil && a.outcome != undated {
			err = c.files.Remove(a.Path) // this removes an upload, and never a file outside the Library
		}
	}
	return err
}

func count(batch []arrival) (counts store.Counts) {
	outcomes := map[outcome]int{}
	for _, a := range batch {
		switch outcomes[a.outcome]++; {
		case a.outcome == known && a.restore:
			counts.Restored++
		case a.outcome == known && a.damaged:
			counts.Mended++
		case a.outcome == added && a.Capture.Lapse:
			counts.Lapses++
		}
	}
	counts.Added, counts.Known, counts.Deleted, counts.ByProducts = outcomes[added], outcomes[known], outcomes[deleted], outcomes[byProduct]
	return counts
}
