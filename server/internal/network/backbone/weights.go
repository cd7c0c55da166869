package backbone

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"egolens/server/internal/network/safetensors"
	"egolens/shared/feature"
)

// The reasons for which weights cannot be used.
var (
	ErrMissing = errors.New("the weights are not there")
	ErrDamaged = errors.New("the file differs from its publisher's")
)

// Weights says where the networks' weights are kept, each in NAME.safetensors.
// The zero value keeps them in the user's cache, which is filled and repaired
// as needed. Several processes may share one place.
type Weights struct {
	// Dir names a folder to use in place of the cache. Only Fetch writes to it.
	Dir string
	// Progress, if set, is told how many bytes of a backbone's download are
	// done. Its last call for a download that succeeds has done == total.
	Progress func(name string, done, total int64)
}

// CacheDir returns egolens's folder in the user's cache.
func CacheDir() (string, error) {
	if xdg := os.Getenv("XDG_CACHE_HOME"); filepath.IsAbs(xdg) {
		return filepath.Join(xdg, "egolens"), nil // on macOS too
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "egolens"), err
}

// Path returns the file of a backbone's weights, which may not exist.
func (w Weights) Path(name string) (string, error) {
	dir := w.Dir
	if dir == "" {
		cache, err := CacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache for the weights: %w; name a folder with --weights", err)
		}
		dir = filepath.Join(cache, "weights")
	}
	return filepath.Join(dir, name+".safetensors"), nil
}

// Check reads the weights that a layer of a built-in backbone needs, and
// downloads nothing. It may return ErrMissing or ErrDamaged.
func (w Weights) Check(name string, layer feature.Layer) error {
	path, err := w.Path(name)
	if err != nil {
		return err
	}
	return SourceOf(name).extent(layer).read(path, func([]byte) error { return nil })
}

// Use calls use with the tensors that a layer of a built-in backbone needs.
// They are valid until it returns.
func (w Weights) Use(ctx context.Context, name string, layer feature.Layer, use func(map[string]safetensors.Tensor)) error {
	path, err := w.Path(name)
	if err != nil {
		return err
	}
	read := func() error {
		return SourceOf(name).extent(layer).read(path, func(data []byte) error {
			tensors, err := safetensors.Parse(data)
			if err == nil {
				use(tensors)
			}
			return err
		})
	}
	if err := read(); !unusable(err) {
		return err
	} else if w.Dir != "" {
		return fmt.Errorf("%w; run %s", err, w.FetchCommand(name, layer))
	}
	if err := w.Fetch(ctx, name, layer); err != nil {
		return err
	}
	return read()
}

// FetchCommand returns the command that puts these weights in place.
func (w Weights) FetchCommand(name string, layer feature.Layer) string {
	command := "egolens models fetch " + name
	if layer.IsDense() {
		command += " --dense"
	}
	if w.Dir != "" {
		command += fmt.Sprintf(" --weights %q", w.Dir)
	}
	return command
}

func unusable(err error) bool { return errors.Is(err, ErrMissing) || errors.Is(err, ErrDamaged) }

// read calls use with the start of a file once it has matched the checksum.
// Mapping the file keeps up to 553 MB off the heap.
func (e extent) read(path string, use func(data []byte) error) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", path, ErrMissing)
	} else if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() < e.size {
		return fmt.Errorf("%s has %d of %d bytes: %w", path, info.Size(), e.size, ErrMissing)
	}
	data, err := unix.Mmap(int(file.Fd()), 0, int(e.size), unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return &fs.PathError{Op: "map", Path: path, Err: err}
	}
	defer unix.Munmap(data) //nolint:errcheck // fails only for what was never mapped
	if !e.matches(data) {
		return fmt.Errorf("%s: %w", path, ErrDamaged)
	}
	return use(data)
}
