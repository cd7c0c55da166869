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

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/server/internal/library/vault"
	"egolens/server/internal/metadata"
	"egolens/shared/diary"
)

// fate is what becomes of a file.
type fate int

const (
	added fate = iota
	known
	deleted
	byProduct
	undated
	failed
)

// arrival is a file on its way into the Library.
type arrival struct {
	item
	fate    fate
	problem string
	// file is the new one or, if known, the Library's.
	file catalog.File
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
	a.fate, a.problem = failed, a.name+": "+strings.TrimPrefix(err.Error(), c.files.Path(a.path)+": ")
}

// identify finds out whether the Library has the file, or has had it.
func (c *copier) identify(ctx context.Context, a *arrival) (err error) {
	if a.file.Hash, err = vault.HashFile(ctx, c.files.Path(a.path)); err == nil {
		a.file.Glance, err = vault.Glance(c.files.Path(a.path))
	}
	if err != nil {
		c.fail(a, err)
		return ctx.Err()
	}
	if err := c.db.Read(ctx, func(tx store.Tx) error { return c.recognise(tx, a) }); err != nil || a.fate != known {
		return err
	}

	_, lost := a.file.Locate(c.files)
	if !a.file.InPlace() {
		if a.damaged, err = c.damaged(ctx, a.file); err != nil {
			return err
		}
	}
	// The last two are an archive that has moved, and one of which a copy is now wanted.
	if a.restore || a.damaged || lost != nil || a.file.InPlace() && !c.InPlace {
		a.replacement, err = c.store(ctx, a, path.Join(c.folder(), "again", a.copyName(time.UnixMilli(a.file.Start).UTC())))
	}
	return err
}

// damaged reports whether the Library's copy of a file is lost or reads wrongly.
// One that egolens 0.1.0 rewrote to delete some of it has no checksum.
func (c *copier) damaged(ctx context.Context, file catalog.File) (bool, error) {
	want, err := store.View(ctx, c.db, func(tx store.Tx) ([]byte, error) {
		return store.Value[[]byte](tx, `SELECT iif(blanked = 0, hash, cut_hash) FROM files WHERE id = ?`, file.ID)
	})
	if err != nil {
		return false, err
	}
	hash, unreadable := vault.HashFile(ctx, c.files.Path(file.Path))
	return unreadable != nil || want != nil && !bytes.Equal(hash, want), ctx.Err()
}

// copyName names the file's copy, given the camera's clock.
func (a *arrival) copyName(clock time.Time) string {
	return metadata.TurnedName(a.file.CopyName(clock), a.capture.Turn)
}

// recognise sets the fate of a file that is known or was deleted.
func (c *copier) recognise(tx store.Tx, a *arrival) error {
	file, err := catalog.FileOf(tx, c.owner, a.file.Hash)
	if err == nil {
		holes, err := catalog.Recording{ID: file.Recording}.Holes(tx)
		a.fate, a.file, a.restore = known, file, c.Again && len(holes.Within(file.Span)) > 0
		return err
	} else if !errors.Is(err, store.ErrNoRow) {
		return err
	}
	buried, err := store.Value[bool](tx, `SELECT count(*) > 0 FROM tombstones WHERE owner = ? AND hash = ?`, c.owner, a.file.Hash)
	if buried && !c.Again {
		a.fate = deleted
	}
	return err
}

// store keeps the file under a name, or where it is, and returns the path to record.
func (c *copier) store(ctx context.Context, a *arrival, name string) (string, error) {
	if err := c.files.Room(c.ahead); err != nil {
		return "", err
	}
	switch {
	case c.InPlace:
		return a.path, nil
	case !path.IsAbs(a.path): // an upload, which was read back when it came
		return name, c.files.Link(ctx, name, a.path)
	}
	err := c.files.Copy(ctx, name, a.path, a.file.Hash)
	if cause, ok := errors.AsType[*fs.PathError](err); errors.Is(err, vault.ErrChanged) || ok && cause.Path == a.path {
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
		if stored := cmp.Or(a.replacement, a.file.Path); stored != "" && !path.IsAbs(stored) && (a.fate == added || a.replacement != "") {
			folders[path.Dir(stored)] = true
		}
		if a.fate == failed {
			if err := c.reachable(a.item); err != nil {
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
		err = c.advance(tx, 0)
		for i := 0; i < len(batch) && err == nil; i++ {
			a := &batch[i]
			if a.fate == added { // its twin may have come since it was identified
				err = c.recognise(tx, a)
			}
			switch {
			case err != nil:
			case a.fate == added:
				err = add(tx, i)
			case a.replacement != "":
				err = c.replace(tx, a)
			}
			if err == nil && (a.fate == added || a.fate == known) {
				err = a.file.AddOrigin(tx, a.name)
			}
		}
		return err
	})
}

func (c *copier) replace(tx store.Tx, a *arrival) error {
	file, err := catalog.FindFile(tx, a.file.ID)
	if err == nil && a.restore {
		_, err = c.reopen(tx, file.Recording, file.Span)
	}
	if err == nil && a.damaged && !file.Empty() { // what was converted from it may be spoilt too
		err = catalog.Discard(tx, file.Playables())
	}
	return cmp.Or(err, file.Replace(tx, a.replacement))
}

// reopen has this import analyse a span of an earlier one's recording, even if it was deleted.
func (c *copier) reopen(tx store.Tx, recording int64, span diary.Span) (catalog.Recording, error) {
	r, err := catalog.FindRecording(tx, recording)
	return r, cmp.Or(err, r.Mend(tx, span), tx.Exec(`UPDATE recordings SET import = ? WHERE id = ?`, c.id, recording))
}

// settle takes files off the queue, or leaves them there with the reason.
func (c *copier) settle(ctx context.Context, batch []arrival) error {
	counts, mended, lapses := map[fate]int{}, 0, 0
	for _, a := range batch {
		switch counts[a.fate]++; {
		case a.fate == known && a.damaged:
			mended++
		case a.fate == added && a.capture.Lapse:
			lapses++
		}
	}
	err := c.db.Write(ctx, func(tx store.Tx) (err error) {
		for i := 0; i < len(batch) && err == nil; i++ {
			switch a := batch[i]; a.fate {
			case undated:
				err = tx.Exec(`UPDATE queue SET state = 'undated' WHERE id = ?`, a.id)
			case failed:
				err = tx.Exec(`UPDATE queue SET state = 'failed', problem = ? WHERE id = ?`, a.problem, a.id)
			default:
				err = tx.Exec(`DELETE FROM queue WHERE id = ?`, a.id)
			}
		}
		return cmp.Or(err, c.advance(tx, len(batch)), tx.Exec(`UPDATE imports SET added = added + ?, known = known + ?, deleted = deleted + ?,
			byproducts = byproducts + ?, mended = mended + ?, lapses = lapses + ? WHERE id = ?`,
			counts[added], counts[known], counts[deleted], counts[byProduct], mended, lapses, c.id))
	})
	for _, a := range batch {
		if c.ahead -= c.needs(a.item); err == nil && a.fate != undated {
			err = c.files.Remove(a.path) // only an upload is in the vault
		}
	}
	return err
}
