package dataset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"egolens/server/internal/media"
	"egolens/shared/footage"
	"egolens/shared/labelfile"
)

// MaxExamples is the most examples that a dataset may have.
const MaxExamples = 1_000_000

// resolver turns rows into examples.
type resolver struct {
	locator
	folders map[string][]Photo
	videos  map[string]labelfile.Video
}

func newResolver(root string) *resolver {
	return &resolver{
		locator: locator{root: root, listings: map[string]map[string][]string{}},
		folders: map[string][]Photo{}, videos: map[string]labelfile.Video{},
	}
}

func (r *reader) resolve(ctx context.Context) ([]Example, error) {
	var examples []Example
	var bad faults
	for _, row := range r.rows {
		found, err := r.examples(ctx, row)
		switch examples = append(examples, found...); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			bad.add(row.Where, err)
		case len(examples) > MaxExamples:
			return nil, fmt.Errorf("%s: the dataset passes %d examples here; split it", row.Where, MaxExamples)
		}
	}
	if len(r.moved) > 0 {
		r.warn("some paths are from another machine; took %s", labelfile.Some(slices.Compact(r.moved)))
	}
	if err := bad.err(); err != nil {
		return nil, err
	}
	return examples, timeSinglePhotos(ctx, examples)
}

func (v *resolver) examples(ctx context.Context, r row) ([]Example, error) {
	if r.Err != nil {
		return nil, r.Err
	}
	path, err := v.find(r.Reference)
	if err != nil {
		return nil, err
	}
	if r.Label == "" {
		return nil, errors.New("it has no label; fill it in or delete the row")
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	e := Example{Where: r.Where, Source: path, Path: path, Label: r.Label, Episode: r.episode(), Values: r.Values}
	switch {
	case info.IsDir():
		return v.folder(ctx, r, e)
	case footage.KindOf(path) == footage.Photo:
		e.Photo = true
	case r.Timed():
		video, err := v.video(ctx, path)
		if err != nil {
			return nil, err
		}
		span, err := r.InVideo(video)
		if e.Span = &span; err != nil {
			return nil, err
		}
	}
	return []Example{e}, nil
}

func (v *resolver) video(ctx context.Context, path string) (labelfile.Video, error) {
	if _, known := v.videos[path]; !known {
		info, err := media.Probe(ctx, path)
		if err != nil {
			return labelfile.Video{}, err
		}
		v.videos[path] = labelfile.Video{Name: filepath.Base(path), Duration: info.Duration, Lead: info.Lead, FrameRate: info.FrameRate}
	}
	return v.videos[path], nil
}

// folder returns an example like e for each photo of a row's stretch.
func (v *resolver) folder(ctx context.Context, r row, e Example) ([]Example, error) {
	if _, listed := v.folders[e.Path]; !listed {
		paths, err := media.List(e.Path)
		if err != nil {
			return nil, err
		}
		paths = slices.DeleteFunc(paths, func(path string) bool { return footage.KindOf(path) != footage.Photo })
		if v.folders[e.Path], err = Series(ctx, paths); err != nil {
			return nil, err
		}
	}
	if len(v.folders[e.Path]) == 0 {
		return nil, fmt.Errorf("the folder %s holds no photos; name videos one a row", e.Path)
	}
	photos, err := r.InPhotos(v.folders[e.Path])
	var examples []Example
	for _, photo := range photos {
		e.Photo, e.Path = true, photo.Path
		// A folder that is all one row would show the smoothing where the episode ends.
		if e.Recording, e.Time = e.Source, photo.Second; len(photos) == len(v.folders[e.Path]) && !r.Timed() {
			e.Recording = ""
		}
		examples = append(examples, e)
	}
	return examples, err
}

// timeSinglePhotos places the photos that are listed one by one in their
// wearer's series.
func timeSinglePhotos(ctx context.Context, examples []Example) error {
	var paths []string
	singles := map[string][]*Example{}
	for i, e := range examples {
		if e.Photo && e.Source == e.Path {
			paths, singles[e.Path] = append(paths, e.Path), append(singles[e.Path], &examples[i])
		}
	}
	series, err := Series(ctx, paths)
	for _, photo := range series {
		for _, e := range singles[photo.Path] {
			if photo.Known != footage.Nothing {
				e.Recording, e.Time = fmt.Sprintf("%q %q", e.Values["person"], photo.Camera), photo.Second
			}
			// Undated photos that are sorted into class folders are not in
			// their series any more, and a folder would give their label away.
			if photo.Known == footage.Clock && strings.Contains("/"+labelfile.Fold(e.Path), "/"+labelfile.Fold(e.Label)+"/") {
				e.Recording, e.Time = e.Recording+" sorted", labelfile.TimeOfDay(photo.Time).Seconds()
			}
		}
	}
	return err
}
