// Package media reads videos and photos as people have them: upright, in
// ordinary colour, and with a video's times counted from its first frame.
//
// Each error begins with the path of the file that caused it.
package media

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"egolens/server/internal/media/libav"
)

// withPath puts a file's path before an error, unless the error is that of a cancelled context.
func withPath(path string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// explainFileError rewords the file system's common errors, so that they say what to do.
func explainFileError(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w; check the path, and that its disk or card is plugged in", fs.ErrNotExist)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; allow this user to read it", fs.ErrPermission)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// openFile opens a regular file that is not empty. Opening a pipe or a device
// could wait for ever.
func openFile(path string) (file *os.File, size int64, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, explainFileError(err)
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("this is not a file; name a video or a photo")
	case info.Size() == 0:
		return nil, 0, errors.New("file is empty; copy it from the camera again")
	}
	file, err = os.Open(path)
	return file, info.Size(), explainFileError(err)
}

func openVideo(path string) (*libav.File, error) {
	file, _, err := openFile(path)
	if err != nil {
		return nil, err
	}
	file.Close()
	return libav.Open(path)
}
