package backbone

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"

	"egolens/shared/feature"
)

// unfinished ends the name of a file that is being downloaded.
const unfinished = ".part"

// spareRoom is the space that a download must leave on its disk, which may also hold a Library.
const spareRoom = 100e6

// Fetch downloads what a layer of a built-in network needs, unless it is
// there and sound. Bytes gather in a file that ends in .part, from which a later
// call resumes, and take the final name only once their checksum is right.
func (w Weights) Fetch(ctx context.Context, name string, layer feature.Layer) error {
	stem, err := w.stem(name)
	if err != nil {
		return err
	}
	if err := w.Check(name, layer); !Unusable(err) {
		return err
	}
	if err := w.guardFolder(stem, SourceOf(name)); err != nil {
		return err
	}
	switch err := w.fetch(ctx, stem, name, layer); {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("fetching the weights of %s: %w; free some space and try again to resume, or name another folder with --weights", name, err)
	case err != nil:
		return fmt.Errorf("fetching the weights of %s: %w; try again to resume, set HF_ENDPOINT to a mirror, or bring them with --weights", name, err)
	}
	return nil
}

// guardFolder refuses to replace a file that may be the user's own. In a named
// folder, a file is replaced only if it is the start of the publisher's own.
func (w Weights) guardFolder(stem string, source Source) error {
	if w.Dir == "" {
		return nil
	}
	for _, least := range source.parts(feature.MMSP) {
		path := stem + least.suffix
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case info.Size() != least.size || least.check(path) != nil:
			return fmt.Errorf("%s: %w; delete or rename it, and fetch again", path, ErrDamaged)
		}
	}
	return nil
}

func (w Weights) fetch(ctx context.Context, stem, name string, layer feature.Layer) error {
	dir, source := filepath.Dir(stem), SourceOf(name)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "."+name+".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	total := source.Size(layer)
	if done, _ := w.Glance(name, layer); done < total {
		if err := checkRoom(dir, total-done); err != nil {
			return err
		}
	}
	// Whoever held the lock may have fetched some.
	lacking := slices.DeleteFunc(source.parts(layer), func(p part) bool { return p.check(stem+p.suffix) == nil })
	before := total
	for _, p := range lacking {
		before -= p.size
	}
	for _, p := range lacking {
		err := source.fetchPart(ctx, p, stem+p.suffix, func(done int64) {
			if w.Progress != nil {
				w.Progress(name, before+done, total)
			}
		})
		if err != nil {
			return err
		}
		before += p.size
	}
	return nil
}

// checkRoom refuses a download that would fill the disk. Where that cannot be told, the download finds out.
func checkRoom(dir string, needed int64) error {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) == nil && disk.Blocks > 0 {
		if free, needed := float64(disk.Bavail)*float64(disk.Bsize), float64(needed)+spareRoom; free < needed {
			return fmt.Errorf("%s needs %.0f MB free, and has %.0f: %w", dir, needed/1e6, free/1e6, syscall.ENOSPC)
		}
	}
	return nil
}

func (s Source) fetchPart(ctx context.Context, p part, path string, progress func(done int64)) error {
	file, err := os.OpenFile(path+unfinished, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	if len(s.extents) > 1 {
		if err := seed(file, path, s.extents[0]); err != nil {
			return err
		}
	}
	d := download{url: s.url(p.remote), gap: p.gap, file: file, size: p.size, progress: progress}
	// The bytes from an earlier attempt may be damaged, so after a wrong checksum the download starts again, once.
	for range 2 {
		if err := d.complete(ctx); err != nil {
			return err
		}
		if err = p.read(file.Name(), func([]byte) error { return file.Sync() }); err == nil {
			return os.Rename(file.Name(), path)
		}
		if !errors.Is(err, ErrDamaged) {
			return err
		}
		if err := file.Truncate(0); err != nil {
			return err
		}
	}
	return errors.Join(fmt.Errorf("%s: %w", d.url, ErrDamaged), os.Remove(file.Name()))
}

// seed copies an extent from path into an empty download, so that it is not fetched again.
func seed(file *os.File, path string, e extent) error {
	info, err := file.Stat()
	if err != nil || info.Size() > 0 {
		return err
	}
	err = e.read(path, func(data []byte) error {
		_, err := file.Write(data)
		return err
	})
	if Unusable(err) {
		return nil
	}
	return err
}
