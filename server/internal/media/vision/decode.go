package vision

// #include "opencv.h"
import "C"

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // Go's decoders read each header, so that OpenCV meets only these formats, at a known size.
	_ "image/png"
	"slices"
	"unsafe"

	"gocv.io/x/gocv"
	_ "golang.org/x/image/bmp" // likewise
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"egolens/shared/feature"
)

// The limits on a picture's pixels.
const (
	// MaxFramePixels bounds a frame that a page sends.
	MaxFramePixels = 10_000_000
	// MaxJPEGPixels bounds a JPEG photo, which is decoded at a reduced size.
	MaxJPEGPixels = 210_000_000
	// MaxPixels bounds any other photo, and a video's frames.
	MaxPixels = 70_000_000
)

var (
	errFormat   = errors.New("file is not a JPEG, PNG, HEIC, AVIF, WebP, BMP or TIFF picture; save it as one of those")
	errCutShort = errors.New("file is cut short; copy it from the camera again")
	errDamaged  = errors.New("picture is damaged or cut short; copy it from the camera again")
)

// DecodeFrame returns a JPEG frame that a page has sent, as a picture of that side.
func DecodeFrame(jpeg []byte, side int) (feature.Picture, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(jpeg))
	if err != nil || format != "jpeg" {
		return nil, errors.New("frame is not a JPEG picture; send each frame as one whole JPEG file")
	}
	if err := CheckSize(image.Pt(header.Width, header.Height), MaxFramePixels); err != nil {
		return nil, err
	}
	frame, err := DecodePhoto(jpeg, side, 0)
	if err != nil {
		return nil, errors.New("frame is damaged or cut short; send each frame as one whole JPEG file")
	}
	return frame.Picture(side)
}

// DecodePhoto returns the upright image in a JPEG, PNG, HEIC, AVIF, WebP, BMP or
// TIFF file. A JPEG is decoded at a half, a quarter or an eighth of its size where
// that leaves enough both for a Picture of side pixels and for a long side of longSide.
// Either may be 0, if it is not needed.
func DecodePhoto(data []byte, side, longSide int) (Image, error) {
	format := Format(data)
	switch {
	case format == "":
		return Image{}, errFormat
	case (format == "heif" || format == "webp") && endsInZeros(data):
		return Image{}, errCutShort
	case format == "heif":
		return decodeHEIF(data)
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return Image{}, errDamaged
	}

	size, limit, flags := image.Pt(header.Width, header.Height), MaxPixels, gocv.IMReadColor
	if format == "jpeg" {
		limit, flags = MaxJPEGPixels, reduction(size, side, longSide)
	}
	if err := CheckSize(size, limit); err != nil {
		return Image{}, err
	}
	if format == "jpeg" && !jpegEnds(data) {
		return Image{}, errCutShort
	}

	mat := gocv.NewMat()
	defer mat.Close()
	if !C.decode_image(unsafe.Pointer(&data[0]), C.int(len(data)), C.int(flags), unsafe.Pointer(mat.Ptr())) {
		return Image{}, errDamaged
	}
	photo := Image{image.Pt(mat.Cols(), mat.Rows()), make([]byte, 3*mat.Total())}
	rgb, err := photo.view()
	if err != nil {
		return Image{}, err
	}
	defer rgb.Close()
	return photo, gocv.CvtColor(mat, &rgb, gocv.ColorBGRToRGB)
}

// Format names the format of a photo from its first bytes: "jpeg", "png",
// "heif", "webp", "bmp" or "tiff". It returns "" for anything else.
func Format(head []byte) string {
	if isHEIF(head) {
		return "heif"
	}
	_, format, _ := image.DecodeConfig(bytes.NewReader(head[:min(len(head), 16)]))
	if !slices.Contains([]string{"jpeg", "png", "webp", "bmp", "tiff"}, format) {
		return ""
	}
	return format
}

// CheckSize refuses a picture of more than limit pixels.
func CheckSize(size image.Point, limit int) error {
	if float64(size.X)*float64(size.Y) > float64(limit) {
		return fmt.Errorf("picture of %d x %d pixels is over the limit of %d megapixels; scale it down", size.X, size.Y, limit/1e6)
	}
	return nil
}

// reduction picks how small a JPEG can be decoded. It keeps one and a half times
// a Picture's side, because shrinking twice blurs more than shrinking once.
func reduction(size image.Point, side, longSide int) gocv.IMReadFlag {
	switch spare := min(min(size.X, size.Y)/max(side*3/2, 1), max(size.X, size.Y)/max(longSide, 1)); {
	case spare >= 8:
		return gocv.IMReadReducedColor8
	case spare >= 4:
		return gocv.IMReadReducedColor4
	case spare >= 2:
		return gocv.IMReadReducedColor2
	}
	return gocv.IMReadColor
}

// endsInZeros reports whether more of a file's end is zeros than padding explains,
// as when its copying was broken off. Some decoders make a picture of them.
func endsInZeros(data []byte) bool {
	zeros := len(data) - len(bytes.TrimRight(data, "\x00"))
	return zeros > max(256, len(data)/20)
}

// jpegEnds reports whether a JPEG's picture has its end marker. OpenCV fills in
// a missing part without a word. The headers are stepped over, since they may
// hold a whole thumbnail, and anything may follow the end, such as the video of
// a phone's motion photo.
func jpegEnds(data []byte) bool {
	const marker, startOfScan, endOfImage = 0xFF, 0xDA, 0xD9
	for at := 2; at+4 <= len(data); {
		switch {
		case data[at] != marker || data[at+1] == marker || data[at+1] == 0:
			at++ // padding
		case data[at+1] == startOfScan:
			return bytes.Contains(data[at:], []byte{marker, endOfImage})
		default:
			at += 2 + int(binary.BigEndian.Uint16(data[at+2:]))
		}
	}
	return false
}
