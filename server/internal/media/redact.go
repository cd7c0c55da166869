package media

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"egolens/shared/timeline"
)

const (
	// redactedRate is the frames a second of a video that has spans blacked out.
	redactedRate = 30
	// soundLag is the seconds by which sound stops early, because its encoder delays and smears it.
	soundLag = 0.05
)

// Redact is Transcode for some seconds of a video, with the picture black and
// the sound silent during the spans. Those may have been cut out of the file.
func Redact(ctx context.Context, path string, w io.Writer, seconds float64, spans []timeline.Span) error {
	return redact(ctx, path, w, seconds, spans, func(*conversion, image.Point) {})
}

// redact lets adjust change the conversion, given the size of the video's pictures.
func redact(ctx context.Context, path string, w io.Writer, seconds float64, spans []timeline.Span, adjust func(*conversion, image.Point)) error {
	file, err := openVideo(path)
	if err != nil {
		return withPath(path, err)
	}
	defer file.Close()
	c, shown := newConversion(file), outside(spans, seconds)
	// Frames are blacked out, then repeated to fill what was cut out, and the repeats
	// are blacked out too. The first frame may be one that Cut has moved there.
	c.picture += fmt.Sprintf(",format=yuv420p,%[1]s'gt(n,0)*not(%[2]s)',fps=%[3]d,tpad=stop=-1,trim=end=%[4]f,%[1]s'not(%[2]s)'",
		"drawbox=t=fill:c=black:enable=", during(shown), redactedRate, seconds)
	c.sound = soundDuring(shown, seconds)
	// Otherwise ffmpeg closes the longer gaps in a transport stream.
	c.input = []string{"-dts_delta_threshold", strconv.Itoa(int(seconds) + 10)}
	adjust(&c, file.Size())
	return withPath(path, c.run(ctx, path, w, Compact))
}

// outside returns, in order, the parts of some seconds that lie in none of the spans.
func outside(spans []timeline.Span, seconds float64) (parts []timeline.Span) {
	spans = append(slices.Clone(spans), timeline.Span{Start: seconds})
	slices.SortFunc(spans, func(a, b timeline.Span) int { return cmp.Compare(a.Start, b.Start) })
	var start float64
	for _, span := range spans {
		if end := min(span.Start, seconds); end > start+rounding {
			parts = append(parts, timeline.Span{Start: start, End: end})
		}
		start = max(start, span.Start, span.End)
	}
	return parts
}

// during is an expression that is true within spans.
func during(spans []timeline.Span) string {
	terms := []string{"0"}
	for _, span := range spans {
		terms = append(terms, fmt.Sprintf("between(t,%f,%f)", span.Start-rounding, span.End-rounding))
	}
	return strings.Join(terms, "+")
}

// soundDuring is a filter that keeps the sound of some parts, and is silent for
// the rest of some seconds. Each part is padded by itself, because the resampler
// would hold the silence of a long gap in memory all at once.
func soundDuring(parts []timeline.Span, seconds float64) string {
	if len(parts) == 0 {
		return fmt.Sprintf("atrim=end=0.1,volume=0,%s", evenSound)
	}
	var inputs, chains, outputs strings.Builder
	for i, part := range parts {
		next := seconds
		if i+1 < len(parts) {
			next = parts[i+1].Start
		}
		if part.End < seconds {
			part.End = max(part.Start+rounding, part.End-soundLag)
		}
		fmt.Fprintf(&inputs, "[part%d]", i)
		fmt.Fprintf(&outputs, "[padded%d]", i)
		fmt.Fprintf(&chains, "[part%[1]d]atrim=%[2]f:%[3]f,asetpts=PTS-%[2]f/TB,%[4]s,apad=whole_dur=%[5]f[padded%[1]d];",
			i, part.Start, part.End, evenSound, next-part.Start)
	}
	return fmt.Sprintf("asplit=%[1]d%[2]s;%[3]s%[4]sconcat=n=%[1]d:v=0:a=1,adelay=%[5]f:all=1,asetpts=N/SR/TB",
		len(parts), &inputs, &chains, &outputs, 1000*parts[0].Start)
}
