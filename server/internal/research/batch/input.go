package batch

import (
	"context"
	"fmt"
	"os"
	"slices"

	"egolens/server/internal/media"
	"egolens/server/internal/research/dataset"
	"egolens/shared/footage"
)

// Input is a video, a photo or a folder of photos.
type Input struct {
	Path   string
	Photos []dataset.Photo // nil for a video
}

// Find lists what paths name. Each video in a folder is an input of its own.
func Find(ctx context.Context, paths []string) ([]Input, error) {
	var inputs []Input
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
				inputs = append(inputs, Input{Path: file})
			}
		}
		if len(photos) > 0 {
			series, err := dataset.Series(ctx, photos)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, Input{path, series})
		}
	}
	return inputs, nil
}

// AllPhotos reports whether no input is a video.
func AllPhotos(inputs []Input) bool {
	return !slices.ContainsFunc(inputs, func(in Input) bool { return in.Photos == nil })
}
