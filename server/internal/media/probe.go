package media

import (
	"context"
	"errors"
	"io"
	"math"

	"egolens/server/internal/media/libav"
)

// Info describes a video.
type Info struct {
	Timing
	// Duration is the seconds from the first frame until the last stops showing.
	Duration float64
	// Width and Height are those at which it shows: upright, with square pixels.
	Width, Height int
	// Playable says that every browser plays the file as it is. Transcode serves
	// the others.
	Playable bool
	// Indexed says that its header lists every frame, so that a part can be read by its times.
	Indexed bool
}

// Probe describes a video, or says why it is none: a file that is cut short or
// has only sound is an error. It reads only the header of an ordinary MP4, and
// reads other files through without decoding them.
func Probe(ctx context.Context, path string) (Info, error) { return probe(ctx, path, measure) }

func probe(ctx context.Context, path string, measure func(context.Context, *libav.File) (float64, error)) (Info, error) {
	file, err := openVideo(path)
	if err != nil {
		return Info{}, withPath(path, err)
	}
	defer file.Close()
	duration, err := measure(ctx, file)
	if err != nil {
		return Info{}, withPath(path, err)
	}
	size := file.Size()
	return Info{
		Timing:   timingOf(file),
		Duration: duration,
		Width:    size.X,
		Height:   size.Y,
		Playable: file.Container() == "mov" && file.Codec() == "h264" && file.Plain() && file.Start() == 0,
		Indexed:  file.Indexed(),
	}, nil
}

// Verify is Probe, but reads every file through. So it also finds frames that
// were never written, as when a card is pulled out during a copy.
func Verify(ctx context.Context, path string) (Info, error) {
	return probe(ctx, path, func(ctx context.Context, file *libav.File) (float64, error) {
		duration, err := readThrough(ctx, file)
		if file.Indexed() {
			duration = file.Duration()
		}
		return duration, err
	})
}

// measure returns a video's duration.
func measure(ctx context.Context, file *libav.File) (float64, error) {
	if file.Indexed() {
		return file.Duration(), nil
	}
	return readThrough(ctx, file)
}

// readThrough returns the duration that a video's packets give.
func readThrough(ctx context.Context, file *libav.File) (float64, error) {
	clock, order := newClock(), math.NaN()
	for ctx.Err() == nil {
		packet, err := file.Read()
		switch {
		case errors.Is(err, io.EOF) && math.IsNaN(clock.last):
			return 0, errNoFrames
		case errors.Is(err, io.EOF):
			return clock.end(), nil
		case err != nil:
			return 0, err
		}
		packet.Free()
		// A frame that shows before those decoded ahead of it is no fresh start.
		restarts := packet.Order < order
		if order = packet.Order; packet.Time < clock.origin+clock.last && !restarts {
			continue
		}
		clock.pace(packet)
		if _, err := clock.place(packet.Time); err != nil {
			return 0, err
		}
	}
	return 0, ctx.Err()
}
