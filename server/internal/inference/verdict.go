package inference

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"egolens/server/internal/backbone"
)

// A weak GPU takes seconds to prove slower than the CPU, so auto notes that in
// the cache, as an empty file. Failing to read or write it costs only a trial.

// verdictLife lets a new card or driver be noticed.
const verdictLife = 7 * 24 * time.Hour

func (p plan) verdict(g gpu) (string, error) {
	cache, err := backbone.CacheDir()
	name := fmt.Sprintf("%s-slower-than-%d-cores-%s%.8s", g.name, runtime.GOMAXPROCS(0), p.spec.Backbone, p.spec.Custom.SHA256)
	return filepath.Join(cache, "devices", name), err
}

func (p plan) knownSlower(g gpu) bool {
	path, err := p.verdict(g)
	if err != nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < verdictLife
}

func (p plan) noteSlower(g gpu) {
	if path, err := p.verdict(g); err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, nil, 0o600)
	}
}
