package media

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"

	"egolens/server/internal/media/libav"
	"egolens/server/internal/media/vision"
)

const (
	// transcodeSide is the longest side of a video that is converted to be watched.
	transcodeSide = 1280
	// evenSound is a filter that has sound start at 0, and fills its small gaps.
	evenSound = "aresample=48000:async=1:first_pts=0"
)

// Transcode writes a video as an MP4 that every browser plays: H.264, upright,
// at most 1,280 pixels a side, with each frame at its own time and no metadata.
// A file that Probe refuses is refused before anything is written.
// The first frame is at time 0.
func Transcode(ctx context.Context, path string, w io.Writer, effort Effort) error {
	return transcode(ctx, path, w, effort, false)
}

// TranscodeOnClock is Transcode for a copy whose player shows the same times as the original's.
func TranscodeOnClock(ctx context.Context, path string, w io.Writer, effort Effort) error {
	return transcode(ctx, path, w, effort, true)
}

func transcode(ctx context.Context, path string, w io.Writer, effort Effort, onClock bool) error {
	file, err := openVideo(path)
	if err != nil {
		return withPath(path, err)
	}
	defer file.Close()
	if _, err := measure(ctx, file); err != nil {
		return withPath(path, err)
	}
	c := newConversion(file)
	if delay := timingOf(file).Lead; onClock && delay > 0 {
		c.picture, c.lead = fmt.Sprintf("%s,setpts=PTS+%f/TB", c.picture, delay), c.lead-delay
	}
	return withPath(path, c.run(ctx, path, w, effort))
}

// conversion is ffmpeg's options for reading a video, and its filters for the picture and the sound.
// Without a filter for the sound, it is left out.
type conversion struct {
	input          []string
	stream         int
	picture, sound string
	// lead is how long other streams run before the first frame.
	lead float64
}

func newConversion(file *libav.File) conversion {
	size := evenSize(vision.FitSize(file.Size(), transcodeSide))
	return conversion{
		stream:  file.Stream(),
		picture: fmt.Sprintf("setpts=PTS-STARTPTS,scale=%d:%d:flags=area,setsar=1", size.X, size.Y),
		sound:   evenSound,
		lead:    file.Lead(),
	}
}

// evenSize rounds a size down to even sides, as 4:2:0 colour needs.
func evenSize(size image.Point) image.Point { return image.Pt(max(2, size.X&^1), max(2, size.Y&^1)) }

func (c conversion) run(ctx context.Context, path string, w io.Writer, effort Effort) error {
	args := slices.Concat(c.input, []string{
		"-protocol_whitelist", "file", "-format_whitelist", libav.Formats, "-i", "file:" + path,
		"-map", "0:" + strconv.Itoa(c.stream), "-vf", c.picture, "-fps_mode", "vfr", "-enc_time_base:v", "1/90000",
	})
	if c.sound != "" {
		args = append(args, "-map", "0:a:0?", "-af", fmt.Sprintf("asetpts=PTS-(%f)/TB,%s", c.lead, c.sound), "-c:a", "aac", "-ac", "2")
	}
	return ffmpeg{args: append(args, mp4(effort)...), out: w, patience: MaxSilence}.run(ctx)
}
