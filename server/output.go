package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"egolens/server/internal/atomicfile"
	"egolens/shared/footage"
)

// output is a command's file, which has no name until it is committed.
type output struct{ *atomicfile.File }

// createOutput starts a file for path, which the caller must Close. It refuses
// to replace footage, or any of the inputs.
func createOutput(path string, inputs ...string) (*output, error) {
	old, err := os.Stat(path)
	if err == nil {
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
	file, err := atomicfile.CreateUnnamed(path, 0o666)
	if err != nil {
		return nil, unwritten(path, err)
	}
	if old != nil {
		_ = file.Chmod(old.Mode()) // a disk without permissions has none to keep
	}
	return &output{file}, nil
}

func (o *output) commit() error { return o.Commit() }

// unwritten words a failure to write path, without the name of its temporary file.
func unwritten(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s cannot be written: %w; free some space or choose another place", path, cause.Err)
	}
	return err
}
