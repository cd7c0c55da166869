// Package disk keeps the Library's files. A file gets its name only after it has
// been written whole, synced and read back. A failed write leaves nothing behind.
package disk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"egolens/server/internal/atomicfile"
	"egolens/server/internal/library/fault"
)

// Folder is the absolute path of a folder. Its methods take names that are relative to it, with slashes.
type Folder string

// Path returns where a name lies. An absolute path, such as that of a file in
// someone's archive, is returned as it is.
func (f Folder) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(string(f), filepath.FromSlash(name))
}

// Put stores what source holds, and returns its SHA-256.
func (f Folder) Put(ctx context.Context, name string, source io.Reader) (hash []byte, err error) {
	err = f.Make(name, func(file *os.File) error {
		if hash, err = Hash(ctx, io.TeeReader(source, file)); err != nil {
			return err
		}
		if err := file.Sync(); err != nil {
			return err
		}
		dropFromCache(file)
		stored, err := HashFile(ctx, file.Name())
		if err == nil && !bytes.Equal(stored, hash) {
			return fmt.Errorf("the copy in %s reads back differently; check that disk", f)
		}
		return err
	})
	return hash, err
}

// Copy stores the file at path. Unless hash is nil, the file must have that SHA-256.
func (f Folder) Copy(ctx context.Context, name, path string, hash []byte) error {
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := f.Put(ctx, name, source)
	if err == nil && hash != nil && !bytes.Equal(copied, hash) {
		return errors.Join(ErrChanged, f.Remove(name))
	}
	return err
}

// Link gives a stored file a second name, or where the disk has no links, a copy.
func (f Folder) Link(ctx context.Context, name, stored string) error {
	if os.MkdirAll(filepath.Dir(f.Path(name)), 0o700) == nil && os.Link(f.Path(stored), f.Path(name)) == nil {
		return nil
	}
	return f.Copy(ctx, name, f.Path(stored), nil)
}

// ErrChanged means that a file no longer holds what it did.
var ErrChanged = errors.New("file reads differently than before; check the disk or card that it is on")

// Make stores what write puts into a file, which has its name only once whole.
func (f Folder) Make(name string, write func(*os.File) error) error {
	path := f.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return Explain(err)
	}
	return Explain(atomicfile.Write(path, 0o600, write))
}

// Sync makes the names in a folder, and the folder's own, outlast a power cut.
func (f Folder) Sync(folder string) error {
	for path := f.Path(folder); len(path) >= len(f); path = filepath.Dir(path) {
		file, err := os.Open(path)
		if errors.Is(err, os.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err := errors.Join(file.Sync(), file.Close()); err != nil {
			return Explain(err)
		}
	}
	return nil
}

// Remove removes a file or a folder, if it is in the folder.
func (f Folder) Remove(name string) error {
	if !filepath.IsLocal(name) {
		return nil
	}
	return os.RemoveAll(f.Path(name))
}

// Claim reserves a name by making an empty file. It returns false if the name is taken.
func (f Folder) Claim(name string) (bool, error) {
	if err := os.MkdirAll(filepath.Dir(f.Path(name)), 0o700); err != nil {
		return false, Explain(err)
	}
	file, err := os.OpenFile(f.Path(name), os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, Explain(err)
	}
	return true, file.Close()
}

// Explain returns a fault.Full if err means that the disk is full, and otherwise err.
func Explain(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return fault.Full.Errorf("the disk is full; free some space and try again")
	}
	return err
}
