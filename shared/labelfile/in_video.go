package labelfile

import (
	"fmt"

	"egolens/shared/timeline"
)

// overrun is how many seconds a row may end after its video does.
const overrun = 2

// Video is what must be known of a video to place rows in it.
type Video struct {
	Name string
	// Duration is the seconds that it plays, from its first frame.
	Duration float64
	// Lead is what a player's clock, which label files follow, shows at that frame.
	Lead float64
	// FrameRate is 0 if it is not known.
	FrameRate float64
}

// InVideo returns the stretch of a video that a Timed row names, in seconds from its first frame.
func (r Row) InVideo(video Video) (timeline.Span, error) {
	span, err := r.playerSpan()
	switch end := video.Lead + video.Duration; {
	case err != nil:
		return span, err
	case span.End <= span.Start || span.Start < 0:
		return span, fmt.Errorf("it runs from %g s to %g s; let it end after its start", span.Start, span.End)
	case span.Start >= end || span.End > end+overrun:
		return span, fmt.Errorf("it runs from %g s to %g s, but %s lasts %.1f s; mend the times, which are seconds or MM:SS", span.Start, span.End, video.Name, end)
	case span.End <= video.Lead:
		return span, fmt.Errorf("it ends at %g s, but the picture of %s begins at %g s; mend the times", span.End, video.Name, video.Lead)
	}
	return timeline.Span{Start: max(0, span.Start-video.Lead), End: span.End - video.Lead}, nil
}

func (r Row) playerSpan() (span timeline.Span, err error) {
	switch {
	case r.seconds != nil:
		return *r.seconds, nil
	case r.cells.start == "" || r.cells.end == "":
		return span, errHalfOpen
	}
	columns := r.cells.columns
	if span.Start, err = columns.start.seconds(r.notation, r.cells.start); err != nil {
		return span, err
	}
	if span.End, err = columns.end.seconds(r.notation, r.cells.end); columns.end.role == durationRole {
		span.End += span.Start
	}
	return span, err
}
