package labelfile

import (
	"math"
	"sort"
	"time"

	"egolens/shared/diary"
	"egolens/shared/footage"
)

// Recording is a video with its chapters, or one camera's photos of a day, on a diary's timeline.
type Recording struct {
	diary.Span
	Zone *time.Location
	// Originals returns its files in time order. It is called only if they are needed, but perhaps often.
	Originals func() []Original
}

// Original is a photo or a video file on a diary's timeline.
type Original struct {
	// Span is empty for a photo.
	diary.Span
	// Locations are all that it is known by.
	Locations []Location
	// Capture is what the camera's own clock showed at its start.
	Capture footage.Capture
	// Video describes it, and is nil for a photo. It may be called often.
	Video func() Video
}

// Location is a file's folder, which is empty if unknown, and its name.
type Location struct{ Folder, Name string }

// PlayerTime returns the seconds that a video's player shows at a time of the
// diary. A time-lapse plays for less time than it covers.
func (o Original) PlayerTime(at int64) float64 {
	video := o.Video()
	return math.Round(1000*(video.Lead+video.Duration*float64(at-o.Start)/float64(o.Len()))) / 1000
}

// timeAt returns the time of the diary at some seconds after a video's first frame.
func (o Original) timeAt(seconds float64) int64 {
	return min(o.End, o.Start+int64(math.Round(seconds/o.Video().Duration*float64(o.Len()))))
}

// photoSpan returns the time that a photo of the recording stands for: up to the
// next, but no longer than the longest pause.
func (r Recording) photoSpan(taken int64) diary.Span {
	span := diary.Span{Start: taken, End: min(taken+diary.MaxPause, r.End)}
	if next := r.photosFrom(taken + 1); len(next) > 0 {
		span.End = min(span.End, next[0].Start)
	}
	return span
}

// photosFrom returns the recording's photos that were taken at a time or later.
func (r Recording) photosFrom(at int64) []Original {
	photos := r.Originals()
	if len(photos) > 0 && photos[0].Video != nil {
		return nil
	}
	return photos[sort.Search(len(photos), func(i int) bool { return photos[i].Start >= at }):]
}
