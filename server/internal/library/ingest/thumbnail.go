package ingest

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"

	"golang.org/x/image/draw"

	"egolens/shared/feature"
)

// A video has a thumbnail for every second, so they are smaller than a photo's.
const (
	frameSide    = 320
	frameQuality = 60
)

// thumbnailOf returns a frame as a JPEG in its video's proportions. The frame was
// decoded for the network anyway, and a second pass would double the time.
func thumbnailOf(picture feature.Picture, aspect float64) ([]byte, error) {
	n := picture.Side()
	square := image.NewRGBA(image.Rect(0, 0, n, n))
	for i := range n * n {
		copy(square.Pix[4*i:], picture[3*i:3*i+3])
		square.Pix[4*i+3] = 0xff
	}
	side := func(ratio float64) int {
		return max(1, int(math.Round(min(frameSide, float64(n)*max(aspect, 1/aspect))*min(1, ratio))))
	}
	frame := image.NewRGBA(image.Rect(0, 0, side(aspect), side(1/aspect)))
	draw.ApproxBiLinear.Scale(frame, frame.Rect, square, square.Rect, draw.Src, nil)
	var file bytes.Buffer
	err := jpeg.Encode(&file, frame, &jpeg.Options{Quality: frameQuality})
	return file.Bytes(), err
}
