// Package drawn writes the practice figures as files: videos, photos and
// labelled datasets, for the demo and for tests.
package drawn

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math"
	"os"
	"path/filepath"

	"egolens/server/internal/atomicfile"
	"egolens/server/internal/media"
	"egolens/shared/practice"
)

// FrameRate is the frames a second of a drawn video.
const FrameRate = 15

// defaultSize is a little over what a backbone takes, and so quick to encode.
var defaultSize = image.Pt(320, 240)

// Clip is one figure doing some activities in turn.
type Clip struct {
	Figure     practice.Figure
	Activities []practice.Activity
	// Seconds is how long each activity lasts.
	Seconds float64
	// Start is how far into the figure's movements the clip begins. Two clips that
	// differ in it are two takes.
	Start float64
	// Size has even sides. Zero stands for 320 x 240.
	Size image.Point
}

// Video writes a clip as an MP4, making its folder if need be.
func Video(ctx context.Context, path string, clip Clip) error {
	count := int(math.Round(float64(len(clip.Activities)) * clip.Seconds * FrameRate))
	return write(path, func(w io.Writer) error {
		return media.Record(ctx, w, cmp.Or(clip.Size, defaultSize), FrameRate, count, func(frame *image.RGBA, t float64) {
			clip.Figure.Draw(frame, clip.Activities[int(t/clip.Seconds+1e-9)], clip.Start+t)
		})
	})
}

// Photo writes the moment t seconds into an activity as a JPEG of 320 x 240,
// making its folder if need be.
func Photo(path string, figure practice.Figure, activity practice.Activity, t float64) error {
	frame := image.NewRGBA(image.Rectangle{Max: defaultSize})
	figure.Draw(frame, activity, t)
	return write(path, func(w io.Writer) error { return jpeg.Encode(w, frame, &jpeg.Options{Quality: 90}) })
}

// write leaves a whole file at path, or none.
func write(path string, content func(io.Writer) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, 0o644, func(file *os.File) error { return content(file) })
}
