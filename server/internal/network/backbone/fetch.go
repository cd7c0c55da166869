package backbone

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"egolens/shared/feature"
)

// Fetch downloads what a layer of a built-in backbone needs, unless it is
// there and sound. Bytes gather in NAME.safetensors.part, from which a later
// call resumes, and take the final name only once their checksum is right.
func (w Weights) Fetch(ctx context.Context, name string, layer feature.Layer) error {
	if err := w.Check(name, layer); !unusable(err) {
		return err
	}
	if err := w.guardFolder(name); err != nil {
		return err
	}
	switch err := w.fetch(ctx, name, layer); {
	case errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("fetching the weights of %s: %w; free some space and try again to resume, or name another folder with --weights", name, err)
	case err != nil:
		return fmt.Errorf("fetching the weights of %s: %w; try again to resume, set HF_ENDPOINT to a mirror, or bring them with --weights", name, err)
	}
	return nil
}

// guardFolder refuses to replace a file that may be the user's own. In a named
// folder, a file is replaced only if it is the start of the publisher's own.
func (w Weights) guardFolder(name string) error {
	path, err := w.Path(name)
	if w.Dir == "" || err != nil {
		return err
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Size() != SourceOf(name).extents[0].size || w.Check(name, feature.MMSP) != nil {
		return fmt.Errorf("%s: %w; delete or rename it, and fetch again", path, ErrDamaged)
	}
	return nil
}

func (w Weights) fetch(ctx context.Context, name string, layer feature.Layer) error {
	path, err := w.Path(name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+name+".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if err := w.Check(name, layer); !unusable(err) {
		return err // whoever held the lock has fetched them
	}

	part, err := os.OpenFile(path+".part", os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer part.Close()
	source := SourceOf(name)
	if err := source.seed(part, path); err != nil {
		return err
	}
	want := source.extent(layer)
	d := download{url: source.url(), file: part, size: want.size, progress: func(done int64) {
		if w.Progress != nil {
			w.Progress(name, done, want.size)
		}
	}}
	// The bytes from an earlier attempt may be damaged, so after a wrong checksum the download starts again, once.
	for range 2 {
		if err := d.complete(ctx); err != nil {
			return err
		}
		if err = want.read(part.Name(), func([]byte) error { return part.Sync() }); err == nil {
			return os.Rename(part.Name(), path)
		}
		if !errors.Is(err, ErrDamaged) {
			return err
		}
		if err := part.Truncate(0); err != nil {
			return err
		}
	}
	return errors.Join(fmt.Errorf("%s: %w", d.url, ErrDamaged), os.Remove(part.Name()))
}

// seed copies the first extent from path into an empty download, so that it is not fetched again.
func (s Source) seed(part *os.File, path string) error {
	info, err := part.Stat()
	if err != nil || info.Size() > 0 {
		return err
	}
	err = s.extents[0].read(path, func(data []byte) error {
		_, err := part.Write(data)
		return err
	})
	if unusable(err) {
		return nil
	}
	return err
}
