package dataset

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"egolens/server/internal/media"
	"egolens/shared/footage"
)

const day = 24 * time.Hour

// Photo is one of a series.
type Photo struct {
	Path string
	footage.Capture
	// Second is its place on the series' time line. Where nothing says that two
	// photos were taken near each other, theirs are days apart.
	Second float64
}

// Series returns photos in the order in which they were taken. Those with only
// a time of day follow, a folder at a time, and those with no time come last.
func Series(ctx context.Context, paths []string) ([]Photo, error) {
	captures, err := media.Captures(ctx, paths)
	if err != nil {
		return nil, err
	}
	// Moments keep their order through a clock change, but do not mix with readings.
	moments := !slices.ContainsFunc(captures, func(c footage.Capture) bool { return c.Known == footage.Local })
	var dated, clocked, timeless []Photo
	for i, capture := range captures {
		photo := Photo{Path: paths[i], Capture: capture}
		switch capture.Known {
		case footage.Nothing:
			timeless = append(timeless, photo)
		case footage.Clock:
			clocked = append(clocked, photo)
		default:
			photo.Second = seconds(reading(capture.Time))
			if moments {
				photo.Second = seconds(capture.Time)
			}
			dated = append(dated, photo)
		}
	}
	slices.SortStableFunc(dated, func(a, b Photo) int { return cmp.Compare(a.Second, b.Second) })
	slices.SortStableFunc(clocked, func(a, b Photo) int {
		return cmp.Or(footage.Compare(filepath.Dir(a.Path), filepath.Dir(b.Path)), a.Time.Compare(b.Time))
	})

	series := slices.Concat(dated, clocked, timeless)
	var midnight float64
	for i := len(dated); i < len(series); i++ {
		photo := &series[i]
		if i > 0 && (photo.Known == footage.Nothing || i == len(dated) || filepath.Dir(photo.Path) != filepath.Dir(series[i-1].Path)) {
			midnight = series[i-1].Second + 2*day.Seconds()
		}
		photo.Second = midnight + photo.Time.Sub(time.Time{}).Seconds()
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

// reading returns what a clock showed at t, without its zone.
func reading(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

func seconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
