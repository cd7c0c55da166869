package dataset

import (
	"context"

	"egolens/server/internal/media"
	"egolens/shared/labelfile"
)

// Photo is one of a series.
type Photo = labelfile.Photo

// Series reads when photos were taken, and returns them in that order.
func Series(ctx context.Context, paths []string) ([]Photo, error) {
	captures, err := media.Captures(ctx, paths)
	if err != nil {
		return nil, err
	}
	return labelfile.Series(paths, captures), nil
}
