// Package batch works through the videos and photos that a command was given.
package batch

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
	"syscall"

	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/vectors"
	"egolens/shared/feature"
	"egolens/shared/ordered"
	"egolens/shared/recipes"
)

// Batch reads several inputs at once. A file that cannot be read is reported
// and skipped, and the rest go on.
type Batch struct {
	Source *vectors.Source
	Recipe recipes.Recipe
	// Warn is told of each file that is skipped.
	Warn func(text string)
	// TrackSamples is called as Each begins, and the function that it returns as
	// Each ends. total estimates the number of samples, which takes a while.
	TrackSamples func(total func() int64) (stop func())

	skipped atomic.Int64
}

// Sample is a sample together with its photo, if it is not a video's.
type Sample struct {
	feature.Sample
	Photo dataset.Photo
}

// Read yields an input's samples in order. It ends at the first error.
func (b *Batch) Read(ctx context.Context, in Input) iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		if in.Photos == nil {
			for sample, err := range b.Source.Video(ctx, b.Recipe.Spec, in.Path, b.Recipe.VideoRate()) {
				if !yield(Sample{Sample: sample}, err) {
					return
				}
			}
			return
		}
		load := func(ctx context.Context, photo dataset.Photo) (Sample, error) {
			vector, err := b.Source.Photo(ctx, b.Recipe.PhotoSpec(), photo.Path)
			return Sample{feature.Sample{Time: photo.Second, Vector: vector}, photo}, err
		}
		left := len(in.Photos)
		for r, err := range ordered.Slice(ctx, in.Photos, vectors.PhotosAtOnce, load) {
			if err != nil && !vectors.Fatal(err) && left > 1 {
				left--
				b.skip(err)
			} else if !yield(r, err) || err != nil {
				return
			}
		}
	}
}

func (b *Batch) skip(err error) {
	b.skipped.Add(1)
	b.Warn("skipped " + err.Error())
}

// Each returns what work makes of each input that can be read, in order.
func Each[Result any](ctx context.Context, b *Batch, inputs []Input, work func(context.Context, Input) (Result, error)) ([]Result, error) {
	defer b.TrackSamples(func() (total int64) {
		for _, in := range inputs {
			if total += int64(len(in.Photos)); in.Photos == nil {
				total += vectors.ExpectedSamples(ctx, in.Path, nil, b.Recipe.VideoRate())
			}
		}
		return total
	})()
	width := vectors.VideosAtOnce()
	if !slices.ContainsFunc(inputs, func(in Input) bool { return len(in.Photos) != 1 }) {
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
		return nil, b.Err()
	}
	return results, nil
}

// Err reports that files were skipped. A command returns it after giving its results.
func (b *Batch) Err() error {
	if skipped := b.skipped.Load(); skipped > 0 {
		return fmt.Errorf("%d of the files had to be skipped; see the warnings above", skipped)
	}
	return nil
}
