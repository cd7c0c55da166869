package dataset

import (
	"context"
	"time"

	"egolens/server/internal/media"
	"egolens/shared/footage"
)

const day = 24 * time.Hour

// Photo is one of a series.
type Photo struct {
	Path string
	footage.Capture
	// Second is its place on the series' time line, as in footage.Shot.
	Second float64
}

// Series returns photos in the order of footage.Series.
func Series(ctx context.Context, paths []string) ([]Photo, error) {
	captures, err := media.Captures(ctx, paths)
	if err != nil {
		return nil, err
	}
	series := make([]Photo, len(paths))
	for i, shot := range footage.Series(paths, captures) {
		series[i] = Photo{Path: paths[shot.Index], Capture: captures[shot.Index], Second: shot.Second}
	}
	return series, nil
}

// Clock returns when the photo was taken, in as much detail as is known and as
// a dataset's table would give it, or "".
func (p Photo) Clock() string {
	switch p.Known {
	case footage.Nothing:
		return ""
	case footage.Clock:
		return p.Time.Format(time.TimeOnly)
	case footage.Local:
		return p.Time.Format("2006-01-02T15:04:05")
	default:
		return p.Time.Format(time.RFC3339)
	}
}
