package inference

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"egolens/server/internal/network/backbone"
)

// Finding that a GPU is slower than the CPU takes seconds, so the device auto marks
// it with an empty file in the cache. If that fails, the GPU is only tried again.

// markLife is how long a mark counts, so that a new card or driver is noticed.
const markLife = 7 * 24 * time.Hour

func (p plan) markPath(g gpu) (string, error) {
	cache, err := backbone.CacheDir()
	name := fmt.Sprintf("%s-slower-than-%d-cores-%s%.8s-%d", g.name, runtime.GOMAXPROCS(0), p.network.Backbone, p.network.Custom.SHA256, p.network.Shape().Side)
	return filepath.Join(cache, "devices", name), err
}

func (p plan) markedSlower(g gpu) bool {
	path, err := p.markPath(g)
	if err != nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < markLife
}

func (p plan) markSlower(g gpu) {
	if path, err := p.markPath(g); err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, nil, 0o600)
	}
}
