package review

import (
	"context"
	"slices"

	"egolens/shared/footage"
	"egolens/shared/timeline"
	"egolens/wasm/media"
)

// putInOrder sorts the photos of a review that is not yet shown by when they were taken.
func (r *review) putInOrder(ctx context.Context, files media.Files) error {
	if r.seconds != nil {
		return nil
	}
	paths := make([]string, len(r.files))
	for i, file := range r.files {
		paths[i] = file.Path
	}
	captures := footage.NameTimes(paths)
	for i, file := range r.files {
		if err := ctx.Err(); err != nil {
			return err
		}
		captures[i] = footage.PhotoCapture(files.Read(ctx, file.File), file.File.Size, captures[i])
	}
	byName := slices.Clone(r.files)
	for i, shot := range footage.Series(paths, captures) {
		r.files[i], r.seconds = byName[shot.Index], append(r.seconds, shot.Second)
		if capture := captures[shot.Index]; capture.Known != footage.Nothing {
			r.captures = append(r.captures, capture)
		}
	}
	return nil
}

// PhotoTime is what the camera's clock showed. Day is empty where the photo does not tell it.
type PhotoTime struct {
	Day   string `json:"day"`
	Clock string `json:"clock"`
}

// PhotoTimes returns the time of each photo under review, up to the first that tells none.
func (rv *Reviewer) PhotoTimes(ctx context.Context, _ struct{}) ([]PhotoTime, error) {
	r, err := rv.current(ctx)
	if err != nil {
		return nil, err
	}
	times := make([]PhotoTime, len(r.captures))
	for i, capture := range r.captures {
		times[i].Clock = capture.Time.Format("15:04")
		if capture.Known == footage.Instant {
			times[i].Clock += " UTC"
		}
		if capture.Known != footage.Clock {
			times[i].Day = capture.Time.Format("2 Jan")
		}
	}
	return times, nil
}

// byPhoto returns episodes that span photos' indexes in place of times. A photo
// with no time is judged alone, and then listed with neighbours that agree.
func (r *review) byPhoto(found []timeline.Episode, photos []float64) (episodes []timeline.Episode) {
	for _, e := range found {
		e.Span = timeline.Span{Start: photos[e.First], End: photos[e.Last] + 1}
		if n := len(episodes); n > 0 && int(episodes[n-1].Start) >= len(r.captures) && episodes[n-1].Label == e.Label {
			run := &episodes[n-1]
			run.End, run.Last = e.End, e.Last
			run.Confidence += (e.Confidence - run.Confidence) / float64(run.Last-run.First+1)
			continue
		}
		episodes = append(episodes, e)
	}
	return episodes
}
