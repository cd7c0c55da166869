package media

import (
	"context"

	"egolens/server/internal/media/vision"
	"egolens/shared/timeline"
)

// seekMargin is how many seconds early FrameAt starts to read, since a frame may
// build on those before a key frame that it follows in the file.
const seekMargin = 2

// FrameAt returns the frame that shows at a time in a video, as an upright JPEG
// with no side over maxSide.
func FrameAt(ctx context.Context, path string, time float64, maxSide int) ([]byte, error) {
	var frame vision.Image
	job := job{
		path:     path,
		sampling: timeline.Sampling{Rate: 1, Spans: []timeline.Span{{Start: time, End: time + 0.5}}},
		seek:     time - seekMargin,
		maxSide:  maxSide,
	}
	err := job.run(ctx, func(_ timeline.Pick, first, _ vision.Image) bool {
		frame = first
		return false
	})
	if err != nil {
		return nil, withPath(path, err)
	}
	jpeg, err := frame.JPEG()
	return jpeg, withPath(path, err)
}
