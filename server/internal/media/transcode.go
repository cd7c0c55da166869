package media

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"egolens/server/internal/libav"
	"egolens/server/internal/vision"
	"egolens/shared/timeline"
)

// transcodeSide is the longest side of a video that is converted to be watched.
const transcodeSide = 1280

// Transcode writes a video as an MP4 that every browser plays: H.264, upright,
// at most 1,280 pixels a side, with each frame at its own time and no metadata.
// A file that Probe refuses is refused before anything is written.
func Transcode(ctx context.Context, path string, w io.Writer, effort Effort) error {
	return blame(path, convert(ctx, path, w, effort, transcodeSide, nil))
}

// Redact is Transcode at the video's full size, with the picture black and the
// sound silent during the spans.
func Redact(ctx context.Context, path string, w io.Writer, spans []timeline.Span) error {
	return blame(path, convert(ctx, path, w, Compact, math.MaxInt32, spans))
}

func convert(ctx context.Context, path string, w io.Writer, effort Effort, maxSide int, hide []timeline.Span) error {
	file, err := openVideo(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := measure(ctx, file); err != nil {
		return err
	}

	size := vision.FitSize(file.Size(), maxSide)
	even := func(side int) int { return max(2, side&^1) } // as 4:2:0 colour needs
	picture := fmt.Sprintf("setpts=PTS-STARTPTS,scale=%d:%d:flags=area,setsar=1", even(size.X), even(size.Y))
	sound := fmt.Sprintf("asetpts=PTS-%f/TB,aresample=48000:async=1:first_pts=0", file.Lead())
	if len(hide) > 0 {
		picture += ",format=yuv420p,drawbox=t=fill:c=black:" + during(hide, 0)
		sound += ",volume=0:" + during(hide, 0.1) // Sound is silenced in blocks.
	}
	args := append([]string{
		"-protocol_whitelist", "file", "-format_whitelist", libav.Formats, "-i", "file:" + path,
		"-map", "0:" + strconv.Itoa(file.Stream()), "-vf", picture, "-fps_mode", "vfr", "-enc_time_base:v", "1/90000",
		"-map", "0:a:0?", "-af", sound, "-c:a", "aac", "-ac", "2",
	}, mp4(effort)...)
	return ffmpeg{args: args, out: w, patience: MaxSilence}.run(ctx)
}

// during is the option that applies a filter within spans, from some seconds early.
func during(spans []timeline.Span, early float64) string {
	const rounding = 1e-4
	var terms []string
	for _, span := range spans {
		terms = append(terms, fmt.Sprintf("between(t,%f,%f)", span.Start-early-rounding, min(span.End, math.MaxInt32)-rounding))
	}
	return "enable='" + strings.Join(terms, "+") + "'"
}
