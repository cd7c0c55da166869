// Package vision decodes, scales and encodes pictures, and draws optical flow.
// It is the only user of OpenCV, and no Mat outlives a call. Everything here is
// safe for concurrent use and runs on the caller's thread alone.
package vision

import (
	"bytes"
	"fmt"
	"image"

	"gocv.io/x/gocv"

	"egolens/shared/feature"
)

// jpegQuality suits pictures that people look at; vectors never come from them.
const jpegQuality = 85

func init() {
	// Callers work on many pictures at once. OpenCV's own pool would only take
	// turns with them and with the network's threads.
	gocv.SetNumThreads(0)
}

// Image is a picture of any size: rows of pixels, each a red, a green and a
// blue byte. Methods leave it unchanged, and may return it as their result.
type Image struct {
	Size image.Point
	Pix  []byte
}

// square returns a picture as an image.
func square(picture feature.Picture) Image {
	return Image{image.Pt(picture.Side(), picture.Side()), picture}
}

// Picture scales the whole image to a square of that side.
func (m Image) Picture(side int) (feature.Picture, error) {
	scaled, err := m.scale(image.Pt(side, side))
	return scaled.Pix, err
}

// Resize scales a picture to that side. It returns the picture itself if it has that side already.
func Resize(picture feature.Picture, side int) (feature.Picture, error) {
	return square(picture).Picture(side)
}

// Fit shrinks the image, in proportion, until no side exceeds maxSide.
func (m Image) Fit(maxSide int) (Image, error) { return m.scale(FitSize(m.Size, maxSide)) }

// FitSize shrinks size, in proportion, until no side exceeds maxSide.
func FitSize(size image.Point, maxSide int) image.Point {
	long := max(size.X, size.Y)
	if long <= maxSide {
		return size
	}
	shrink := func(side int) int { return max(1, (side*maxSide+long/2)/long) }
	return image.Pt(shrink(size.X), shrink(size.Y))
}

// Blurred averages the image into so many cells along its long side, and enlarges those smoothly until that side has so many pixels.
func (m Image) Blurred(cells, side int) (Image, error) {
	long := max(m.Size.X, m.Size.Y)
	size := image.Pt(max(1, m.Size.X*side/long), max(1, m.Size.Y*side/long))
	small, err := m.Fit(cells)
	if err != nil {
		return Image{}, err
	}
	return small.transform(func(src gocv.Mat, dst *gocv.Mat) error {
		if err := gocv.Resize(src, dst, size, 0, 0, gocv.InterpolationLinear); err != nil {
			return err
		}
		return gocv.GaussianBlur(*dst, dst, image.Point{}, float64(side)/float64(cells)/2, 0, gocv.BorderReplicate)
	})
}

func (m Image) scale(size image.Point) (Image, error) {
	if m.Size == size {
		return m, nil
	}
	filter := gocv.InterpolationArea
	if m.Size.X < size.X || m.Size.Y < size.Y {
		filter = gocv.InterpolationLinear
	}
	return m.transform(func(src gocv.Mat, dst *gocv.Mat) error { return gocv.Resize(src, dst, size, 0, 0, filter) })
}

// Orientation is how a stored image must be changed to stand upright. The flips
// follow the transposition.
type Orientation struct {
	Transpose, FlipX, FlipY bool
}

// Upright applies an orientation.
func (m Image) Upright(o Orientation) (Image, error) {
	if o == (Orientation{}) {
		return m, nil
	}
	return m.transform(func(src gocv.Mat, dst *gocv.Mat) (err error) {
		if o.Transpose {
			err = gocv.Transpose(src, dst)
		} else {
			err = src.CopyTo(dst)
		}
		if o.FlipX && err == nil {
			err = gocv.Flip(*dst, dst, 1)
		}
		if o.FlipY && err == nil {
			err = gocv.Flip(*dst, dst, 0)
		}
		return err
	})
}

// JPEG encodes the image, with no metadata.
func (m Image) JPEG() ([]byte, error) {
	bgr, err := m.convert(gocv.ColorRGBToBGR)
	if err != nil {
		return nil, err
	}
	defer bgr.Close()
	encoded, err := gocv.IMEncodeWithParams(gocv.JPEGFileExt, bgr, []int{gocv.IMWriteJpegQuality, jpegQuality})
	if err != nil {
		return nil, err
	}
	defer encoded.Close()
	return bytes.Clone(encoded.GetBytes()), nil
}

// Encode returns a picture as JPEG.
func Encode(picture feature.Picture) ([]byte, error) { return square(picture).JPEG() }

// view returns a Mat that shares the image's pixels. The caller closes it.
func (m Image) view() (gocv.Mat, error) {
	// NewMatFromBytes trusts the length that it is given.
	if m.Size.X <= 0 || m.Size.Y <= 0 || len(m.Pix) != 3*m.Size.X*m.Size.Y {
		return gocv.Mat{}, fmt.Errorf("%d bytes are not a picture of %d x %d pixels", len(m.Pix), m.Size.X, m.Size.Y)
	}
	return gocv.NewMatFromBytes(m.Size.Y, m.Size.X, gocv.MatTypeCV8UC3, m.Pix)
}

// convert returns the image in another colour space. The caller closes it.
func (m Image) convert(code gocv.ColorConversionCode) (gocv.Mat, error) {
	src, err := m.view()
	if err != nil {
		return gocv.Mat{}, err
	}
	defer src.Close()
	dst := gocv.NewMat()
	if err := gocv.CvtColor(src, &dst, code); err != nil {
		dst.Close()
		return gocv.Mat{}, err
	}
	return dst, nil
}

// transform returns what an OpenCV operation makes of the image.
func (m Image) transform(operation func(src gocv.Mat, dst *gocv.Mat) error) (Image, error) {
	src, err := m.view()
	if err != nil {
		return Image{}, err
	}
	defer src.Close()
	dst := gocv.NewMat()
	defer dst.Close()
	if err := operation(src, &dst); err != nil {
		return Image{}, err
	}
	return Image{image.Pt(dst.Cols(), dst.Rows()), dst.ToBytes()}, nil
}
