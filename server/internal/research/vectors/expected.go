package vectors

import (
	"context"
	"math"

	"egolens/server/internal/media"
	"egolens/shared/timeline"
)

// ExpectedSamples is about how many samples a stretch of video gives. A nil span is all of it.
func ExpectedSamples(ctx context.Context, path string, span *timeline.Span, rate float64) int64 {
	if span == nil {
		info, _ := media.Probe(ctx, path) // extraction reports a bad file
		span = &timeline.Span{End: info.Duration}
	}
	return int64(math.Ceil((span.End - span.Start) * rate))
}
