package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"

	"egolens/shared/footage"
)

// output is a file being written. It has no name until commit, so even a kill
// leaves nothing of it.
type output struct {
	*os.File
	path string
}

// createOutput starts a file for path, which the caller must Close. It refuses
// to replace footage, or any of the inputs.
func createOutput(path string, inputs ...string) (*output, error) {
	if old, err := os.Stat(path); err == nil {
		original := footage.KindOf(path) != footage.Other
		for _, input := range inputs {
			info, err := os.Stat(input)
			original = original || err == nil && os.SameFile(old, info)
		}
		if original || !old.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a file that egolens may replace; name another", path)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, unwritten(path, err)
	}
	if file, err := os.OpenFile(filepath.Dir(path), os.O_RDWR|unnamed, 0o666); err == nil {
		return &output{file, path}, nil
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".egolens-")
	if err != nil {
		return nil, unwritten(path, err)
	}
	return &output{file, path}, os.Remove(file.Name())
}

// commit puts what was written in the path's place, whole or not at all.
func (o *output) commit() error {
	name := filepath.Join(filepath.Dir(o.path), ".egolens-"+rand.Text())
	if old, err := os.Stat(o.path); err == nil {
		_ = o.Chmod(old.Mode()) // a disk without permissions has none to keep
	}
	if err := o.Sync(); err != nil {
		return err
	}
	if unix.Linkat(unix.AT_FDCWD, fmt.Sprint("/proc/self/fd/", o.Fd()), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW) != nil {
		return o.commitCopy()
	}
	defer os.Remove(name)
	return os.Rename(name, o.path)
}

// commitCopy is for disks that cannot give a file its name later. It needs room for a second copy.
func (o *output) commitCopy() error {
	named, err := renameio.NewPendingFile(o.path, renameio.WithTempDir(filepath.Dir(o.path)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer named.Cleanup() //nolint:errcheck // the error that led here matters more
	if _, err := o.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if _, err := io.Copy(named.File, o.File); err != nil {
		return err
	}
	return named.CloseAtomicallyReplace()
}

// unwritten words a failure to write path, without the name of its temporary file.
func unwritten(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s cannot be written: %w; free some space or choose another place", path, cause.Err)
	}
	return err
}
