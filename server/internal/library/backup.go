package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/server/internal/library/vault"
)

// Copied says what a backup holds.
type Copied struct {
	Accounts int `json:"accounts"`
	Files    int `json:"files"`
	// InPlace counts the files that it only refers to, in their archives.
	InPlace int `json:"inPlace"`
}

// Backup copies the Library, as it is at one instant, into a data folder that
// holds none. The copy is a Library too, so Backup also restores it. Each file is
// checked against what was imported, and the copy appears only once it is whole.
func (l *Library) Backup(ctx context.Context, data string) (copied Copied, err error) {
	final, err := filepath.Abs(filepath.Join(data, folderName))
	if err != nil {
		return copied, err
	}
	if entries, _ := os.ReadDir(final); len(entries) > 0 {
		return copied, fmt.Errorf("%s already holds a Library; name a new folder, or move that one away", data)
	}
	if inside, err := filepath.Rel(string(l.files), final); err == nil && filepath.IsLocal(inside) {
		return copied, fmt.Errorf("%s is inside the Library; name a folder elsewhere", data)
	}
	to := vault.Vault(final + ".partial")
	if err := os.RemoveAll(string(to)); err != nil {
		return copied, err
	}
	defer os.RemoveAll(string(to))
	if err := os.MkdirAll(string(to), 0o700); err != nil {
		return copied, err
	}

	// A file deleted during one round is not in the next round's snapshot.
	done := map[string]bool{}
	for err = errOvertaken; errors.Is(err, errOvertaken); {
		copied, err = l.copyTo(ctx, to, done)
	}
	if err != nil {
		return copied, err
	}
	if err := os.Rename(string(to), final); err != nil {
		return copied, err
	}
	return copied, vault.Vault(filepath.Dir(final)).Sync(".")
}

var errOvertaken = errors.New("a file was deleted during the backup")

// copyTo makes a snapshot and copies its files, except those already done.
func (l *Library) copyTo(ctx context.Context, to vault.Vault, done map[string]bool) (Copied, error) {
	copied, files, err := l.snapshot(ctx, to)
	if err != nil {
		return copied, err
	}
	wanted, folders := map[string]bool{}, map[string]bool{".": true}
	for _, file := range files {
		wanted[file.Path], folders[path.Dir(file.Path)] = true, true
	}
	if err := l.copyFiles(ctx, to, slices.DeleteFunc(files, func(f catalog.File) bool { return done[f.Path] }), done); err != nil {
		return copied, err
	}
	for name := range done {
		if !wanted[name] {
			err = errors.Join(err, to.Remove(name))
		}
	}
	for folder := range folders {
		err = errors.Join(err, to.Sync(folder))
	}
	return copied, err
}

// copiesAtOnce lets small files share their waits for the disk.
const copiesAtOnce = 8

// copyFiles notes in done each file that it has copied.
func (l *Library) copyFiles(ctx context.Context, to vault.Vault, files []catalog.File, done map[string]bool) error {
	var noting sync.Mutex
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(copiesAtOnce)
	for _, file := range files {
		if running.Err() != nil {
			break
		}
		if file.Blanked != 0 {
			file.Hash = nil
		}
		group.Go(func() error {
			err := to.Copy(running, file.Path, l.files.Path(file.Path), file.Hash)
			if errors.Is(err, fs.ErrNotExist) && !l.has(ctx, file) {
				return errOvertaken
			} else if err != nil {
				return fmt.Errorf("%s: %w", l.files.Path(file.Path), err)
			}
			noting.Lock()
			defer noting.Unlock()
			done[file.Path] = true
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// snapshot copies the database, and returns the files that the copy needs.
func (l *Library) snapshot(ctx context.Context, to vault.Vault) (copied Copied, files []catalog.File, err error) {
	if err := errors.Join(to.Remove(databaseName), l.db.Snapshot(ctx, to.Path(databaseName))); err != nil {
		return copied, nil, err
	}
	db, err := store.Open(ctx, to.Path(databaseName))
	if err != nil {
		return copied, nil, err
	}
	err = db.Write(ctx, func(tx store.Tx) error {
		copied, err = store.One(tx, func(c *Copied) []any { return []any{&c.Accounts, &c.Files, &c.InPlace} },
			`SELECT (SELECT count(*) FROM accounts), count(*) FILTER (WHERE path NOT LIKE '/%'), count(*) FILTER (WHERE path LIKE '/%') FROM files`)
		if err != nil {
			return err
		}
		files, err = store.All(tx, func(f *catalog.File) []any { return []any{&f.ID, &f.Path, &f.Hash, &f.Blanked} },
			`SELECT id, path, hash, blanked FROM files WHERE path NOT LIKE '/%'`)
		// Uploads that are not yet in the Library stay behind, and so does being signed in.
		return errors.Join(err, tx.Exec(`DELETE FROM queue WHERE path NOT LIKE '/%' AND state != 'failed'; DELETE FROM sessions; DELETE FROM links`))
	})
	return copied, files, errors.Join(err, db.Close(), to.Sync(databaseName))
}

// has reports whether the Library still expects a file at its path.
func (l *Library) has(ctx context.Context, file catalog.File) bool {
	now, err := store.View(ctx, l.db, func(tx store.Tx) (catalog.File, error) { return catalog.FindFile(tx, file.ID) })
	return !errors.Is(err, store.ErrNoRow) && (err != nil || now.Path == file.Path)
}
