package media

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"egolens/server/internal/libav"
	"egolens/server/internal/vision"
	"egolens/shared/timeline"
)

const (
	// transcodeSide is the longest side of a video that is converted to be watched.
	transcodeSide = 1280
	// redactedRate is the frames a second of one that has spans blacked out.
	redactedRate = 30
)

// Transcode writes a video as an MP4 that every browser plays: H.264, upright,
// at most 1,280 pixels a side, with each frame at its own time and no metadata.
// A file that Probe refuses is refused before anything is written.
func Transcode(ctx context.Context, path string, w io.Writer, effort Effort) error {
	file, err := openVideo(path)
	if err != nil {
		return blame(path, err)
	}
	defer file.Close()
	if _, err := measure(ctx, file); err != nil {
		return blame(path, err)
	}
	return blame(path, newConversion(file).run(ctx, path, w, effort))
}

// Redact is Transcode for some seconds of a video, with the picture black and
// the sound silent during the spans. Those may have been cut out of the file.
func Redact(ctx context.Context, path string, w io.Writer, seconds float64, spans []timeline.Span) error {
	file, err := openVideo(path)
	if err != nil {
		return blame(path, err)
	}
	defer file.Close()
	c := newConversion(file)
	// Frames are blacked out, then repeated to fill what was cut out, and the repeats
	// are blacked out too. The first frame may be one that Cut has moved there.
	const black = "drawbox=t=fill:c=black:enable='%s'"
	c.picture += fmt.Sprintf(",format=yuv420p,"+black+",fps=%d,tpad=stop=-1,trim=end=%f,"+black,
		"gt(n,0)*("+during(spans, 0)+")", redactedRate, seconds, during(spans, 0))
	c.sound += fmt.Sprintf(",atrim=end=%f,volume=0:enable='%s'", seconds, during(spans, 0.1)) // Sound is silenced in blocks.
	// Otherwise ffmpeg closes the longer gaps in a transport stream.
	c.input = []string{"-dts_delta_threshold", strconv.Itoa(int(seconds) + 10)}
	return blame(path, c.run(ctx, path, w, Compact))
}

// conversion is ffmpeg's options for reading a video, and its filters for the picture and the sound.
type conversion struct {
	input          []string
	stream         int
	picture, sound string
}

func newConversion(file *libav.File) conversion {
	size := vision.FitSize(file.Size(), transcodeSide)
	even := func(side int) int { return max(2, side&^1) } // as 4:2:0 colour needs
	return conversion{
		stream:  file.Stream(),
		picture: fmt.Sprintf("setpts=PTS-STARTPTS,scale=%d:%d:flags=area,setsar=1", even(size.X), even(size.Y)),
		sound:   fmt.Sprintf("asetpts=PTS-%f/TB,aresample=48000:async=1:first_pts=0", file.Lead()),
	}
}

func (c conversion) run(ctx context.Context, path string, w io.Writer, effort Effort) error {
	args := slices.Concat(c.input, []string{
		"-protocol_whitelist", "file", "-format_whitelist", libav.Formats, "-i", "file:" + path,
		"-map", "0:" + strconv.Itoa(c.stream), "-vf", c.picture, "-fps_mode", "vfr", "-enc_time_base:v", "1/90000",
		"-map", "0:a:0?", "-af", c.sound, "-c:a", "aac", "-ac", "2",
	}, mp4(effort))
	return ffmpeg{args: args, out: w, patience: MaxSilence}.run(ctx)
}

// during is an expression that is true within spans, from some seconds early.
func during(spans []timeline.Span, early float64) string {
	var terms []string
	for _, span := range spans {
		terms = append(terms, fmt.Sprintf("between(t,%f,%f)", span.Start-early-rounding, min(span.End, math.MaxInt32)-rounding))
	}
	return strings.Join(terms, "+")
}
