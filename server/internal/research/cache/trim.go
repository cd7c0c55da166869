package cache

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"egolens/server/internal/atomicfile"
)

const (
	// Reserve is the free space, in bytes, that the cache leaves on its disk.
	Reserve = 1 << 30
	// roomCheckLen is how much a draft grows between two looks at the free space.
	roomCheckLen = 64 << 20
	// draftLife is how long after its last write a draft counts as a dead process's.
	draftLife = time.Hour
)

func checkRoom(dir string) error {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) == nil && disk.Blocks > 0 && float64(disk.Bavail)*float64(disk.Bsize) < Reserve {
		return errors.New("its disk is nearly full; free some space")
	}
	return nil
}

// trim removes dead drafts, then the entries used longest ago until the rest
// fit. It touches no file of another name. Another process may remove the same
// ones, so errors mean nothing.
func (c *Cache) trim() {
	c.trimming.Lock()
	defer c.trimming.Unlock()
	c.untrimmed.Store(0)

	type entry struct {
		path string
		size int64
		used time.Time
	}
	var entries []entry
	var total int64
	_ = filepath.Walk(c.dir, func(path string, info os.FileInfo, _ error) error {
		switch {
		case info == nil || filepath.Ext(path) != entrySuffix:
		case !atomicfile.IsDraft(path):
			entries = append(entries, entry{path, info.Size(), info.ModTime()})
			total += info.Size()
		case time.Since(info.ModTime()) > draftLife:
			os.Remove(path)
		}
		return nil
	})
	slices.SortFunc(entries, func(a, b entry) int { return a.used.Compare(b.used) })
	for _, oldest := range entries {
		if total <= c.limit {
			break
		}
		os.Remove(oldest.path)
		total -= oldest.size
	}
}
