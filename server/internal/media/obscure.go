package media

import (
	"context"
	"fmt"
	"image"
	"io"

	"egolens/server/internal/media/vision"
	"egolens/shared/timeline"
)

const (
	// ObscuredCells is how many patches of colour are left along an obscured picture's long side.
	// All finer detail is averaged away before the picture is enlarged again, so it cannot be sharpened.
	ObscuredCells = 16
	// obscuredSide is that long side in pixels.
	obscuredSide = 320
)

// ObscureJPEG blurs a picture beyond recognising a face or reading a screen.
func ObscureJPEG(jpeg []byte) ([]byte, error) {
	picture, err := vision.DecodePhoto(jpeg, 0, obscuredSide)
	if err == nil {
		picture, err = picture.Blurred(ObscuredCells, obscuredSide)
	}
	if err != nil {
		return nil, err
	}
	return picture.JPEG()
}

// Obscure is Redact with every frame blurred as ObscureJPEG does, and no sound.
func Obscure(ctx context.Context, path string, w io.Writer, seconds float64, spans []timeline.Span) error {
	return redact(ctx, path, w, seconds, spans, func(c *conversion, size image.Point) {
		cells, shown := evenSize(vision.FitSize(size, ObscuredCells)), evenSize(vision.FitSize(size, obscuredSide))
		c.picture += fmt.Sprintf(",scale=%d:%d:flags=area,scale=%d:%d:flags=bicubic,gblur=sigma=%d,setsar=1",
			cells.X, cells.Y, shown.X, shown.Y, obscuredSide/ObscuredCells/2)
		c.sound = ""
	})
}
