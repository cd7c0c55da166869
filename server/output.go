package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"egolens/shared/footage"
)

// createOutput starts a file that takes path's place, whole, only at
// CloseAtomicallyReplace. The caller defers Cleanup. It refuses to replace
// footage, or any of the inputs.
func createOutput(path string, inputs ...string) (*renameio.PendingFile, error) {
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
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	var file *renameio.PendingFile
	if err == nil {
		file, err = renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)),
			renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	}
	return file, unwritten(path, err)
}

// unwritten words a failure to write path, without the name of its temporary file.
func unwritten(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s cannot be written: %w; free some space or choose another place", path, cause.Err)
	}
	return err
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
