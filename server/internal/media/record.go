package media

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
)

// Record writes count frames, at rate a second, as an H.264 MP4. Draw fills
// each in turn. Both sides of size must be even.
func Record(ctx context.Context, w io.Writer, size image.Point, rate float64, count int, draw func(frame *image.RGBA, t float64)) error {
	frame := image.NewRGBA(image.Rectangle{Max: size})
	var left []byte // of the frame last drawn
	drawn := 0
	frames := readerFunc(func(data []byte) (int, error) {
		if len(left) == 0 {
			if drawn == count {
				return 0, io.EOF
			}
			draw(frame, float64(drawn)/rate)
			left, drawn = frame.Pix, drawn+1
		}
		n := copy(data, left)
		left = left[n:]
		return n, nil
	})
	input := fmt.Sprintf("-f rawvideo -pix_fmt rgba -video_size %dx%d -framerate %g -i pipe:0", size.X, size.Y, rate)
	// Untagged colour is read one way by ffmpeg and another by browsers.
	const colour = "-colorspace smpte170m -color_range tv"
	return ffmpeg{args: slices.Concat(strings.Fields(input+" "+colour), mp4(Compact)), in: frames, out: w, patience: MaxSilence}.run(ctx)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(data []byte) (int, error) { return f(data) }
