// Package cache keeps samples on disk between runs of the commands.
//
// The cache only ever saves time. An entry that is damaged counts as absent,
// one that cannot be written is left out, and any number of processes may share
// a folder. Vectors can be turned back into rough pictures, so only their owner
// may read them.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
)

// version is part of every key. It changes with the layout of an entry, and
// whenever the same spec comes to give other vectors.
const version = 1

// Cache is a folder of entries. A nil Cache holds nothing and stores nothing.
type Cache struct {
	dir   string
	limit int64
	warn  func(error)

	warned    sync.Once
	untrimmed atomic.Int64 // bytes stored since the folder was last trimmed
	trimming  sync.Mutex
}

// New returns the cache in dir, which is made when first needed. Past limit
// bytes, the entries used longest ago go. warn hears of the first entry that
// could not be stored.
func New(dir string, limit int64, warn func(error)) *Cache {
	return &Cache{dir: dir, limit: limit, warn: warn}
}

// Close brings the folder back under its limit.
func (c *Cache) Close() {
	if c != nil && c.untrimmed.Load() > 0 {
		c.trim()
	}
}

// Key names an entry. It tells nothing of what it was made from.
type Key [16]byte

// NewKey returns the key for a description of everything that an entry's
// samples depend on.
func NewKey(description string) Key {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", version, description))
	return Key(sum[:len(Key{})])
}

func (c *Cache) path(key Key) string {
	name := hex.EncodeToString(key[:])
	return filepath.Join(c.dir, name[:2], name+entrySuffix)
}
