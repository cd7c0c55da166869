// Package vectors gives the commands the samples of files: from the cache where
// it has them, and otherwise from an extractor that is opened only then.
package vectors

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"egolens/server/internal/extract"
	"egolens/server/internal/research/cache"
	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/shared/wire"
)

// PhotosAtOnce is how many photos are under way together. It fills a GPU's batch.
const PhotosAtOnce = 32

// VideosAtOnce is how many videos are, so that the network has work while the
// next short one is opened.
func VideosAtOnce() int { return min(runtime.GOMAXPROCS(0)+1, 8) }

// Source is safe for concurrent use.
type Source struct {
	cache     *cache.Cache
	extractor lazyExtractor
	decoders  chan struct{} // bounds the photos that are in memory at full size
	contents  sync.Map      // path -> what identifies its bytes

	extracted, cached atomic.Int64
}

// NewSource returns a source that calls open at most once. The cache may be nil.
func NewSource(c *cache.Cache, open func() (extract.Extractor, error)) *Source {
	return &Source{cache: c, extractor: sync.OnceValues(open), decoders: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// Counts returns how many samples have come from the extractor and from the cache.
func (s *Source) Counts() (extracted, cached int64) { return s.extracted.Load(), s.cached.Load() }

// extractorError is a failure that is no file's fault.
type extractorError struct{ error }

func (e extractorError) Unwrap() error { return e.error }

// Fatal reports whether err would come again with any other file.
func Fatal(err error) bool {
	_, fatal := errors.AsType[extractorError](err)
	return fatal || errors.Is(err, context.Canceled)
}

type lazyExtractor func() (extract.Extractor, error)

func (open lazyExtractor) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	var result *wire.Result
	ex, err := open()
	if err == nil {
		result, err = ex.Extract(ctx, request)
	}
	if err != nil {
		return nil, extractorError{err}
	}
	return result, nil
}

// origin is everything that some samples depend on. Its JSON text is their key in the cache.
type origin struct {
	Content string
	Spec    feature.Spec
	// Rate is 0 for a photo, and Span is nil for a whole video.
	Rate float64
	Span *timeline.Span
	// Turn is that of a photo whose orientation lies outside its bytes.
	Turn int `json:",omitzero"`
}

func (o origin) key() cache.Key {
	description, _ := json.Marshal(o) // its numbers are finite
	return cache.NewKey(string(description))
}

// content identifies a file by its bytes, wherever it lies. It returns "" if
// there is no cache or the file cannot be read, which decoding then reports.
func (s *Source) content(ctx context.Context, path string) string {
	if known, ok := s.contents.Load(path); ok {
		return known.(string)
	}
	if info, err := os.Stat(path); s.cache == nil || err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := xxhash.New()
	for size := int64(0); ctx.Err() == nil; {
		n, err := io.CopyN(hash, file, 16<<20)
		if size += n; errors.Is(err, io.EOF) {
			content := fmt.Sprintf("%d bytes, %x", size, hash.Sum64())
			s.contents.Store(path, content)
			return content
		} else if err != nil {
			break
		}
	}
	return ""
}

// create starts the cache's entry for o.
func (s *Source) create(o origin) *cache.Draft {
	if o.Content == "" {
		return nil
	}
	return s.cache.Create(o.key())
}

// readCache yields the samples of o from the cache, and reports whether it has them.
func (s *Source) readCache(o origin, yield func(feature.Sample, error) bool) bool {
	if o.Content == "" {
		return false
	}
	streams := o.Spec.Streams
	for _, spec := range supersets(o.Spec) {
		o.Spec = spec
		entry := s.cache.Open(o.key(), spec.Len())
		if entry == nil {
			continue
		}
		defer entry.Close()
		for sample, err := range entry.Samples() {
			if err == nil {
				s.cached.Add(1)
				sample.Vector = spec.Slice(sample.Vector, streams)
			}
			if !yield(sample, err) {
				break
			}
		}
		return true
	}
	return false
}

// supersets returns spec, then the specs of both streams whose vectors contain
// its own. So a comparison of streams extracts only once.
func supersets(spec feature.Spec) []feature.Spec {
	specs, both := []feature.Spec{spec}, spec
	both.Streams = feature.Both
	switch spec.Streams {
	case feature.Motion:
		specs = append(specs, both)
	case feature.Appearance:
		for _, both.Flow.Method = range []feature.FlowMethod{feature.Farneback, feature.DIS} {
			specs = append(specs, both)
		}
	case feature.Both:
	}
	return specs
}

// load returns the samples of o from the cache, or nil.
func (s *Source) load(o origin) []feature.Sample {
	var samples []feature.Sample
	s.readCache(o, func(sample feature.Sample, err error) bool {
		if samples = append(samples, sample); err != nil {
			samples = nil
		}
		return err == nil
	})
	return samples
}

// store puts samples in the cache.
func (s *Source) store(o origin, samples ...feature.Sample) {
	draft := s.create(o)
	for _, sample := range samples {
		draft.Add(sample)
	}
	draft.Commit()
}
