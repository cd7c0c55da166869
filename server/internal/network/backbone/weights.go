package backbone

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
	// TowersByFetch leaves the download of feature.Towers to Fetch, in the cache too.
	TowersByFetch bool
}

// CacheDir returns egolens's folder in the user's cache.
func CacheDir() (string, error) {
	if xdg := os.Getenv("XDG_CACHE_HOME"); filepath.IsAbs(xdg) {
		return filepath.Join(xdg, "egolens"), nil // on macOS too
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "egolens"), err
}

// Path returns the file of a network's tensors, which may not exist.
func (w Weights) Path(name string) (string, error) {
	stem, err := w.stem(name)
	return stem + weightsSuffix, err
}

// stem returns the path that a network's files have, up to their suffix.
func (w Weights) stem(name string) (string, error) {
	dir := w.Dir
	if dir == "" {
		cache, err := CacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache for the weights: %w; name a folder with --weights", err)
		}
		dir = filepath.Join(cache, "weights")
	}
	return filepath.Join(dir, name), nil
}

// Check reads the weights that a layer of a built-in network needs, and
// downloads nothing. It may return ErrMissing or ErrDamaged.
func (w Weights) Check(name string, layer feature.Layer) error {
	stem, err := w.stem(name)
	if err != nil {
		return err
	}
	for _, p := range SourceOf(name).parts(layer) {
		if err := p.check(stem + p.suffix); err != nil {
			return err
		}
	}
	return nil
}

// Glance tells from the files' sizes alone whether a layer's weights are
// all there, and how many of their bytes are, with those of a stopped download.
func (w Weights) Glance(name string, layer feature.Layer) (done int64, whole bool) {
	stem, err := w.stem(name)
	if err != nil {
		return 0, false
	}
	whole = true
	for _, p := range SourceOf(name).parts(layer) {
		if sizeOf(stem+p.suffix) >= p.size {
			done += p.size
		} else {
			done, whole = done+min(sizeOf(stem+p.suffix+unfinished), p.size), false
		}
	}
	return done, whole
}

// sizeOf returns 0 for a file that cannot be found.
func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// RemoveDamaged deletes those of a network's files in the cache that differ from their publisher's.
func (w Weights) RemoveDamaged(name string, layer feature.Layer) error {
	stem, err := w.stem(name)
	if w.Dir != "" || err != nil {
		return err
	}
	for _, p := range SourceOf(name).parts(layer) {
		if errors.Is(p.check(stem+p.suffix), ErrDamaged) {
			err = errors.Join(err, os.Remove(stem+p.suffix))
		}
	}
	return err
}

// Use calls use with the tensors that a layer of a built-in backbone needs.
// They are valid until it returns.
func (w Weights) Use(ctx context.Context, name string, layer feature.Layer, use func(map[string]safetensors.Tensor)) error {
	return w.use(ctx, name, layer, func(tensors map[string]safetensors.Tensor, _ func()) { use(tensors) })
}

// use is Use with a function that takes the pages read so far out of the process's memory.
func (w Weights) use(ctx context.Context, name string, layer feature.Layer, use func(_ map[string]safetensors.Tensor, release func())) error {
	p := SourceOf(name).parts(layer)[0]
	return w.orFetch(ctx, name, layer, func(stem string) error {
		return p.read(stem+p.suffix, func(data []byte) error {
			tensors, err := safetensors.ParseWithGap(data, uint64(p.gap.from), uint64(p.gap.to))
			if err == nil {
				use(tensors, func() { _ = unix.Madvise(data, unix.MADV_DONTNEED) }) // it is only advice
			}
			return err
		})
	})
}

// orFetch calls read, and once more after a download if the weights are missing or damaged.
func (w Weights) orFetch(ctx context.Context, name string, layer feature.Layer, read func(stem string) error) error {
	stem, err := w.stem(name)
	if err != nil {
		return err
	}
	if err := read(stem); !Unusable(err) {
		return err
	} else if w.Dir != "" || w.TowersByFetch && IsTower(name) {
		return fmt.Errorf("%w; run %s", err, w.FetchCommand(name, layer))
	}
	if err := w.Fetch(ctx, name, layer); err != nil {
		return err
	}
	return read(stem)
}

// IsTower reports whether a network is one of feature.Towers.
func IsTower(name string) bool { return slices.Contains(feature.Towers, feature.Tower(name)) }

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

// Unusable reports whether err is ErrMissing or ErrDamaged.
func Unusable(err error) bool { return errors.Is(err, ErrMissing) || errors.Is(err, ErrDamaged) }
