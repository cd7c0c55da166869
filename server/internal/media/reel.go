package media

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"egolens/shared/timeline"
)

const (
	// PhotoRate is the photos that a reel shows each second.
	PhotoRate = 4
	// reelRate is the frames a second of a reel that has some video.
	reelRate = 30
	// reelBits bounds a reel's bits a second.
	reelBits = 8_000_000
	// soundBytes is a second of raw sound: 48,000 samples of two bytes in two channels.
	soundBytes = 48000 * 2 * 2
	rawSound   = "-f s16le -ar 48000 -ac 2"
)

// Shot is a photo, or some seconds of a video whose frames can be found by their
// times: one that is Indexed, or that Transcode or Redact wrote.
type Shot struct {
	Path string
	// Span is empty for a photo.
	timeline.Span
	// Obscured has a photo blurred.
	Obscured bool
}

func (s Shot) isPhoto() bool { return s.End <= s.Start }

func (s Shot) seconds() float64 {
	if s.isPhoto() {
		return 1.0 / PhotoRate
	}
	return s.End - s.Start
}

// ShotError says which file of a reel could not be read.
type ShotError struct {
	Path string
	error
}

func (e *ShotError) Unwrap() error { return e.error }

// Reel is some shots that follow each other in one video.
type Reel []Shot

// MaxBytes bounds the size of what Write writes.
func (r Reel) MaxBytes() int64 {
	seconds := 5.0 // for the encoder's buffer and the sound
	for _, shot := range r {
		seconds += shot.seconds()
	}
	return int64(1.05 * seconds * reelBits / 8)
}

// Write makes an empty file an H.264 MP4 of the reel, and reports its progress
// from 0 to 1. Its longest video or run of photos sets its shape, at most 1,280
// pixels a side, and the others get black bars. The encoder is given only raw
// pictures and sound, so nothing else that the files hold can reach it.
func (r Reel) Write(ctx context.Context, out *os.File, progress func(float64)) error {
	layout, err := r.layOut(ctx)
	if err != nil {
		return err
	}
	// The first failure is the cause, and the others follow from it.
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var feeding sync.WaitGroup
	defer feeding.Wait()

	// The encoder reads the streams as it needs them, so each has a pipe and a goroutine.
	files := []*os.File{out}
	streams := []func(io.Writer) error{func(w io.Writer) error { return layout.writePictures(ctx, w, progress) }}
	input := fmt.Sprintf("-f rawvideo -pix_fmt yuv420p -video_size %dx%d -framerate %d -i pipe:4", layout.size.X, layout.size.Y, layout.rate)
	if slices.ContainsFunc(layout.scenes, func(s scene) bool { return s.sound }) {
		streams = append(streams, func(w io.Writer) error { return layout.writeSound(ctx, w) })
		input += " " + rawSound + " -i pipe:5 -c:a aac"
	}
	for _, write := range streams {
		reader, writer, err := os.Pipe()
		if err != nil {
			fail(err)
			return err
		}
		defer reader.Close() // which frees a writer that the encoder has left waiting
		files = append(files, reader)
		feeding.Go(func() {
			defer writer.Close()
			if err := write(writer); err != nil {
				fail(err)
			}
		})
	}

	// An ordinary MP4 is written to a file that can seek. The progress shows that ffmpeg is alive.
	output := fmt.Sprintf(`-c:v h264 %s -maxrate %[2]d -bufsize %[2]d -colorspace bt709 -color_primaries bt709 -color_trc bt709
		-color_range tv -progress pipe:1 -f mp4 -y file:/dev/fd/3`, Compact, reelBits)
	if err := (ffmpeg{args: strings.Fields(input + " " + output), out: io.Discard, files: files, patience: MaxSilence}).run(ctx); err != nil {
		fail(err)
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}
	_, err = out.Seek(0, io.SeekStart)
	return err
}
