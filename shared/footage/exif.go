package footage

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/bep/imagemeta"
)

// headBytes holds a JPEG's EXIF segment, and usually that of other formats.
const headBytes = 96 << 10

// PhotoCapture improves on what a photo's name tells with its EXIF tags, as far
// as they can be read.
func PhotoCapture(file io.ReaderAt, size int64, named Capture) Capture {
	tags := exifText(file, size)
	var capture Capture
	for _, names := range [][3]string{
		{"DateTimeOriginal", rawSubSecOriginal, "OffsetTimeOriginal"},
		{"CreateDate", rawSubSecDigitized, "OffsetTimeDigitized"},
	} {
		text, fraction := tags[names[0]], tags[names[1]]
		if fraction != "" && leadingDigits(fraction) == len(fraction) {
			text += "." + fraction
		}
		if capture = cmp.Or(ParseTime(text+tags[names[2]]), ParseTime(text)); capture.Known != Nothing {
			break
		}
	}
	capture.Camera = CameraName(tags["Make"], tags["Model"], tags["SerialNumber"])
	return capture.Or(named)
}

// HasOrientation reports whether a photo's EXIF tags say which way up it is.
func HasOrientation(file io.ReaderAt, size int64) bool {
	return exifText(file, size)["Orientation"] != ""
}

// The decoder turns sub-seconds into a number, so that "094" and "94" come out
// alike. It leaves as text the tags that it does not know, so keepSubSeconds
// renumbers them from 0x929n to 0xf29n, and they come under these names.
const (
	rawSubSecOriginal  = imagemeta.UnknownPrefix + "0xf291"
	rawSubSecDigitized = imagemeta.UnknownPrefix + "0xf292"
)

// keepSubSeconds finds the tags' entries by their number and their type, which
// is text, in either byte order.
func keepSubSeconds(head []byte) []byte {
	for _, n := range []byte{0x91, 0x92} {
		head = bytes.ReplaceAll(head, []byte{0x92, n, 0, 2, 0, 0, 0}, []byte{0xf2, n, 0, 2, 0, 0, 0})
		head = bytes.ReplaceAll(head, []byte{n, 0x92, 2, 0}, []byte{n, 0xf2, 2, 0})
	}
	return head
}

// exifText returns a photo's own EXIF tags as text.
func exifText(file io.ReaderAt, size int64) map[string]string {
	head := make([]byte, min(size, headBytes))
	n, _ := file.ReadAt(head, 0)
	format, ok := exifFormat(head[:n])
	if !ok {
		return nil
	}
	tags := map[string]string{}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               io.NewSectionReader(headed{keepSubSeconds(head[:n]), file}, 0, size),
		ImageFormat:     format,
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return strings.HasPrefix(tag.Namespace, "IFD0") },
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch tag.Value.(type) {
			case string, uint16:
				tags[tag.Tag] = strings.TrimSpace(fmt.Sprint(tag.Value))
			}
			return nil
		},
	})
	return tags
}

func exifFormat(head []byte) (imagemeta.ImageFormat, bool) {
	for _, known := range []struct {
		offset int
		mark   string
		format imagemeta.ImageFormat
	}{
		{0, "\xff\xd8", imagemeta.JPEG},
		{0, "\x89PNG", imagemeta.PNG},
		{4, "ftyp", imagemeta.HEIF},
		{8, "WEBP", imagemeta.WebP},
		{0, "II*\x00", imagemeta.TIFF},
		{0, "MM\x00*", imagemeta.TIFF},
	} {
		if bytes.HasPrefix(head[min(known.offset, len(head)):], []byte(known.mark)) {
			return known.format, true
		}
	}
	return 0, false
}

// headed is a file whose first bytes are at hand. The decoder reads a few bytes
// at a time, and in a browser each read of the file itself is slow.
type headed struct {
	head []byte
	file io.ReaderAt
}

func (h headed) ReadAt(p []byte, offset int64) (int, error) {
	n := copy(p, h.head[min(offset, int64(len(h.head))):])
	if n == len(p) {
		return n, nil
	}
	rest, err := h.file.ReadAt(p[n:], offset+int64(n))
	return n + rest, err
}
