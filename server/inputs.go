package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"sync/atomic"
	"syscall"

	"egolens/server/internal/dataset"
	"egolens/server/internal/media"
	"egolens/server/internal/vectors"
	"egolens/shared/feature"
	"egolens/shared/footage"
	"egolens/shared/ordered"
	"egolens/shared/recipes"
)

// input is a video, a photo or a folder of photos.
type input struct {
	path   string
	photos []dataset.Photo // nil for a video
}

// findInputs lists what paths name. Each video in a folder is an input of its own.
func findInputs(ctx context.Context, paths []string) ([]input, error) {
	var inputs []input
	for _, path := range paths {
		files := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if files, err = media.List(path); err != nil {
				return nil, err
			}
			if len(files) == 0 {
				return nil, fmt.Errorf("%s holds no videos or photos; name a folder that does", path)
			}
		}
		var photos []string
		for _, file := range files {
			if footage.KindOf(file) == footage.Photo {
				photos = append(photos, file)
			} else {
				inputs = append(inputs, input{path: file})
			}
		}
		if len(photos) > 0 {
			series, err := dataset.Series(ctx, photos)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, input{path, series})
		}
	}
	return inputs, nil
}

// batch reads inputs several at once. A file that cannot be read is reported
// and skipped, and the rest go on.
type batch struct {
	console
	source  *vectors.Source
	recipe  recipes.Recipe
	skipped atomic.Int64
}

// reading is a sample and, unless it is a video's, its photo.
type reading struct {
	feature.Sample
	photo dataset.Photo
}

// read yields an input's samples in order. It ends at the first error.
func (b *batch) read(ctx context.Context, in input) iter.Seq2[reading, error] {
	return func(yield func(reading, error) bool) {
		if in.photos == nil {
			for sample, err := range b.source.Video(ctx, b.recipe.Spec, in.path, b.recipe.VideoRate()) {
				if !yield(reading{Sample: sample}, err) {
					return
				}
			}
			return
		}
		load := func(ctx context.Context, photo dataset.Photo) (reading, error) {
			vector, err := b.source.Photo(ctx, b.recipe.PhotoSpec(), photo.Path)
			return reading{feature.Sample{Time: photo.Second, Vector: vector}, photo}, err
		}
		left := len(in.photos)
		for r, err := range ordered.Slice(ctx, in.photos, vectors.PhotosAtOnce, load) {
			if err != nil && !vectors.Fatal(err) && left > 1 {
				left--
				b.skip(err)
			} else if !yield(r, err) || err != nil {
				return
			}
		}
	}
}

func (b *batch) skip(err error) {
	b.skipped.Add(1)
	b.warn("skipped " + err.Error())
}

// each returns what work makes of each input that can be read, in order.
func each[Result any](ctx context.Context, b *batch, inputs []input, work func(context.Context, input) (Result, error)) ([]Result, error) {
	defer b.trackSamples(b.source, func() (total int64) {
		for _, in := range inputs {
			if total += int64(len(in.photos)); in.photos == nil {
				total += expectedSamples(ctx, in.path, nil, b.recipe.VideoRate())
			}
		}
		return total
	})()
	width := vectors.VideosAtOnce()
	if !slices.ContainsFunc(inputs, func(in input) bool { return len(in.photos) != 1 }) {
		width = vectors.PhotosAtOnce
	}
	var results []Result
	for result, err := range ordered.Slice(ctx, inputs, width, work) {
		switch {
		case err == nil:
			results = append(results, result)
		case vectors.Fatal(err), errors.Is(err, syscall.ENOSPC), len(inputs) == 1:
			return nil, err
		default:
			b.skip(err)
		}
	}
	if len(results) == 0 {
		return nil, b.err()
	}
	return results, nil
}

// err fails a command that has skipped files, once it has given its results.
func (b *batch) err() error {
	if skipped := b.skipped.Load(); skipped > 0 {
		return fmt.Errorf("%d of the files had to be skipped; see the warnings above", skipped)
	}
	return nil
}

func allPhotos(inputs []input) bool {
	return !slices.ContainsFunc(inputs, func(in input) bool { return in.photos == nil })
}
