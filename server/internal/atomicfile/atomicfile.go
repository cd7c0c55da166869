// Package atomicfile writes files that take their place whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// draftPrefix starts the name of a file that is being written, and hides it.
const draftPrefix = ".partial-"

// File is being written. Close discards it unless it has been committed.
type File struct {
	*os.File
	path  string
	draft string // its name meanwhile, or ""
}

// IsDraft reports whether a file is one that Create began. A process that is killed leaves it behind.
func IsDraft(path string) bool { return strings.HasPrefix(filepath.Base(path), draftPrefix) }

func draftName(path string) string {
	return filepath.Join(filepath.Dir(path), draftPrefix+rand.Text()+filepath.Ext(path))
}

// Create starts a file for path, whose folder must exist. Meanwhile it lies beside
// path, under a hidden name with the same extension, by which other programs can open it.
func Create(path string, perm fs.FileMode) (*File, error) {
	draft := draftName(path)
	file, err := os.OpenFile(draft, os.O_RDWR|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return nil, err
	}
	return &File{file, path, draft}, nil
}

// CreateUnnamed is Create for a file that has no name meanwhile, so that even a kill leaves nothing of it.
func CreateUnnamed(path string, perm fs.FileMode) (*File, error) {
	if file, err := os.OpenFile(filepath.Dir(path), os.O_RDWR|unnamed, perm); err == nil {
		return &File{File: file, path: path}, nil
	}
	f, err := Create(path, perm)
	if err != nil {
		return nil, err
	}
	draft := f.draft
	f.draft = ""
	return f, os.Remove(draft)
}

// Write has content fill a file, and commits it.
func Write(path string, perm fs.FileMode, content func(*os.File) error) error {
	f, err := Create(path, perm)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := content(f.File); err != nil {
		return err
	}
	return f.Commit()
}

// Commit waits until the file is on the disk, and puts it in its place.
func (f *File) Commit() error {
	if err := f.Sync(); err != nil {
		return err
	}
	return f.Publish()
}

// Publish is Commit without the wait, for a file whose reader can tell if a power cut has damaged it.
func (f *File) Publish() error {
	if f.draft == "" {
		draft := draftName(f.path)
		if unix.Linkat(unix.AT_FDCWD, fmt.Sprint("/proc/self/fd/", f.Fd()), unix.AT_FDCWD, draft, unix.AT_SYMLINK_FOLLOW) != nil {
			return f.copy()
		}
		f.draft = draft
	}
	if err := f.File.Close(); err != nil {
		return err
	}
	err := os.Rename(f.draft, f.path)
	if err == nil {
		f.draft = ""
	}
	return err
}

// copy commits an unnamed file on a disk that cannot give it a name. It needs room for a second copy.
func (f *File) copy() error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	return Write(f.path, info.Mode(), func(named *os.File) error {
		_, err := io.Copy(named, io.NewSectionReader(f.File, 0, info.Size()))
		return err
	})
}

// Close discards the file, unless it has been committed. It may be called again.
func (f *File) Close() error {
	err := f.File.Close()
	if errors.Is(err, os.ErrClosed) {
		err = nil
	}
	if f.draft != "" {
		err, f.draft = errors.Join(err, os.Remove(f.draft)), ""
	}
	return err
}
