package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// FileName is the database's name in a Library's folder.
const FileName = "library.db"

// Snapshot writes a consistent copy of the database at an absolute path to a new
// file. The database is not migrated, and may be in use or on a read-only disk.
func Snapshot(ctx context.Context, from, to string) error {
	if info, err := os.Stat(from); err != nil || info.Size() == 0 {
		return ErrDamaged
	}
	// SQLite reads a write-ahead log only where it may write, so such a database is read from a copy.
	if unix.Access(from, unix.W_OK) != nil || unix.Access(filepath.Dir(from), unix.W_OK) != nil {
		scratch, err := os.MkdirTemp(filepath.Dir(to), "")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		writable := filepath.Join(scratch, FileName)
		if err := copyFile(writable, from); err != nil {
			return err
		}
		if err := copyFile(writable+"-wal", from+"-wal"); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		from = writable
	}
	address := url.URL{Scheme: "file", Path: from, RawQuery: "mode=rw" + longWait}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	return cmp.Or(explain(err), db.Close())
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	return cmp.Or(err, file.Close())
}
