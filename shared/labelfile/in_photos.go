package labelfile

import (
	"errors"
	"fmt"
	"sort"
	"time"

	"egolens/shared/footage"
	"egolens/shared/table"
)

// Photo is one of a series.
type Photo struct {
	Path string
	footage.Capture
	footage.Shot
}

// Series returns photos in the order of footage.Series, given the path and capture of each.
func Series(paths []string, captures []footage.Capture) []Photo {
	series := make([]Photo, len(paths))
	for i, shot := range footage.Series(paths, captures) {
		series[i] = Photo{paths[shot.Index], captures[shot.Index], shot}
	}
	return series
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

// InPhotos returns the photos of a folder's series that a row names. Its times
// are on the camera's own clock, count in whole seconds, and both belong to it.
func (r Row) InPhotos(series []Photo) ([]Photo, error) {
	switch {
	case r.firstPhoto != "" || r.lastPhoto != "":
		return between(series, r.firstPhoto, r.lastPhoto)
	case !r.Timed():
		return series, nil
	}
	date, badDate := r.notation.Date(r.date)
	i, err := r.interval(date)
	if err != nil {
		return nil, err
	}
	length := i.end.Time.Truncate(time.Second).Sub(i.start.Time.Truncate(time.Second))

	timed := series[:sort.Search(len(series), func(i int) bool { return series[i].Known == footage.Nothing })]
	if len(timed) == 0 {
		return nil, errors.New("its photos tell no capture time in their EXIF or names; list them one a row instead")
	}
	if badDate != nil && !i.start.Dated && timed[len(timed)-1].Second-timed[0].Second >= day.Seconds() {
		return nil, badDate // in a folder of one day, the date does not matter
	}
	var photos []Photo
	for _, photo := range near(timed, i.start, length) {
		if since := sinceStart(photo, i.start); since >= 0 && since <= length {
			photos = append(photos, photo)
		}
	}
	switch {
	case len(photos) == 0:
		return nil, fmt.Errorf("no photo was taken %s; the folder's run from %s to %s", r.cells.fromTo(), timed[0].Clock(), timed[len(timed)-1].Clock())
	case photos[len(photos)-1].Second-photos[0].Second > (length + 2*time.Hour).Seconds(): // a clock may have gone back
		return nil, fmt.Errorf("photos of several days were taken %s; give the times their dates, or name one day's folder", r.cells.fromTo())
	}
	return photos, nil
}

func (c timeCells) fromTo() string {
	if c.columns.end.role == durationRole {
		return fmt.Sprintf("from %s for %s", c.start, c.end)
	}
	return fmt.Sprintf("from %s to %s", c.start, c.end)
}

// between returns the photos from one path to another.
func between(series []Photo, first, last string) ([]Photo, error) {
	from, err := indexOf(series, first)
	if err != nil {
		return nil, err
	}
	to, err := indexOf(series, last)
	if err != nil {
		return nil, err
	}
	if to < from {
		return nil, fmt.Errorf("%s was taken before %s; swap them", last, first)
	}
	return series[from : to+1], nil
}

// indexOf finds the photo with a path's name, and the most of its folders.
func indexOf(series []Photo, path string) (int, error) {
	index, most, name := -1, -1, FoldName(baseName(path))
	for i, photo := range series {
		if FoldName(baseName(photo.Path)) == name {
			if shared := SharedFolders(photo.Path, path); shared > most {
				index, most = i, shared
			}
		}
	}
	if index < 0 {
		return 0, fmt.Errorf("its folder has no photo %q; name both the first photo and the last", path)
	}
	return index, nil
}

// near narrows a dated series to the photos that a stretch could hold in any zone.
func near(series []Photo, start table.Timestamp, length time.Duration) []Photo {
	if !start.Dated || series[len(series)-1].Known == footage.Clock {
		return series
	}
	from := func(t time.Time) int {
		return sort.Search(len(series), func(i int) bool { return series[i].Second >= footage.Second(t) })
	}
	return series[from(start.Time.Add(-day)):from(start.Time.Add(length).Add(day))]
}

// sinceStart returns how long after start a photo was taken, in whole seconds,
// comparing as much as both tell.
func sinceStart(photo Photo, start table.Timestamp) time.Duration {
	taken, begun := photo.Time.Truncate(time.Second), start.Time.Truncate(time.Second)
	switch {
	case !start.Dated || photo.Known == footage.Clock:
		return (TimeOfDay(taken) - TimeOfDay(begun) + day) % day
	case start.Zoned && photo.Known >= footage.Instant:
		return taken.Sub(begun)
	}
	return footage.Reading(taken).Sub(footage.Reading(begun))
}
