package main

import (
	"context"
	"fmt"
	"path/filepath"

	"egolens/server/internal/extract"
	"egolens/server/internal/network/backbone"
	"egolens/server/internal/research/cache"
	"egolens/server/internal/research/vectors"
)

// sourceFlags say where a research command gets its vectors, and where it keeps them.
type sourceFlags struct {
	extractorFlags
	NoCache   bool   `group:"Extraction" help:"Neither read nor write the cache of vectors."`
	CacheDir  string `group:"Extraction" type:"path" env:"EGOLENS_CACHE" placeholder:"DIR" help:"The cache's folder, if not egolens/vectors in the user's."`
	CacheSize uint16 `group:"Extraction" default:"10" env:"EGOLENS_CACHE_SIZE" placeholder:"GB" help:"The most that the cache holds (${default} GB)."`
}

// source returns where vectors come from, and a function that releases it.
func (f sourceFlags) source(ctx context.Context, c console, network onnxFileFlag) (*vectors.Source, func()) {
	f.onnxFile = network.ONNX
	store := f.cache(c)
	var opened *extract.Shared
	source := vectors.NewSource(store, func() (ex extract.Extractor, err error) {
		opened, err = f.open(ctx, c)
		return opened, err
	})
	return source, func() {
		if opened != nil {
			opened.Close()
		}
		store.Close()
	}
}

func (f sourceFlags) cache(c console) *cache.Cache {
	if f.NoCache || f.CacheSize == 0 {
		return nil
	}
	if f.CacheDir == "" {
		base, err := backbone.CacheDir()
		if err != nil {
			c.warn(fmt.Sprintf("vectors are not cached: %v; name a folder with --cache-dir", err))
			return nil
		}
		f.CacheDir = filepath.Join(base, "vectors")
	}
	return cache.New(f.CacheDir, int64(f.CacheSize)*1e9, func(err error) { c.warn(err.Error()) })
}
