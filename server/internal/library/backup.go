package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"egolens/server/internal/library/backup"
	"egolens/server/internal/library/disk"
)

// Backup copies the Library of one data folder, as it is at one instant, into
// another that holds none. The copy is a Library too, so Backup also restores it.
// The source is only read, and may be in use or on a read-only disk.
//
// The copy appears only once it is finished. A file that is damaged does not stop it, and is named in the report.
func Backup(ctx context.Context, from, to string) (backup.Report, error) {
	source, sourceErr := filepath.Abs(filepath.Join(from, folderName))
	final, finalErr := filepath.Abs(filepath.Join(to, folderName))
	if err := cmp.Or(sourceErr, finalErr); err != nil {
		return backup.Report{}, err
	}
	if inside, err := filepath.Rel(source, final); err == nil && inside != "." && filepath.IsLocal(inside) {
		return backup.Report{}, fmt.Errorf("%s is inside the Library; name a folder elsewhere", to)
	}
	parent := disk.Folder(filepath.Dir(final))
	unlock, err := parent.TryLockAll()
	switch {
	case err != nil:
		return backup.Report{}, err
	case unlock == nil:
		return backup.Report{}, fmt.Errorf("another backup is being written to %s; wait for it, or name another folder", to)
	}
	defer unlock()
	if entries, _ := os.ReadDir(final); len(entries) > 0 {
		return backup.Report{}, fmt.Errorf("%s already holds a Library; name a new folder, or move that one away", to)
	}

	partial := final + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return backup.Report{}, err
	}
	defer os.RemoveAll(partial)
	report, err := backup.Copy(ctx, disk.Folder(source), disk.Folder(partial))
	if err != nil {
		return report, err
	}
	if err := os.Remove(final); err != nil && !errors.Is(err, os.ErrNotExist) { // only an empty folder goes
		return report, err
	}
	return report, cmp.Or(os.Rename(partial, final), parent.Sync("."))
}
