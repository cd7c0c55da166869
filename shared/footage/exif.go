package footage

import (
	"bytes"
	"cmp"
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
	capture := named
	for _, names := range [][3]string{
		{"DateTimeOriginal", "SubSecTimeOriginal", "OffsetTimeOriginal"},
		{"CreateDate", "SubSecTimeDigitized", "OffsetTimeDigitized"},
	} {
		const layout = "2006:01:02 15:04:05"
		text := tags[names[0]]
		if fraction := tags[names[1]]; fraction != "" {
			text += "." + fraction
		}
		if taken, ok := ParseDate(layout+"Z07:00", text+tags[names[2]]); ok {
			capture = Capture{Known: Zoned, Time: taken}
			break
		}
		if taken, ok := ParseDate(layout, text); ok {
			capture = Capture{Known: Local, Time: taken}
			break
		}
	}
	capture.Camera = cmp.Or(CameraName(tags["Make"], tags["Model"], tags["SerialNumber"]), named.Camera)
	return capture
}

// exifText returns those of a photo's own EXIF tags that hold text.
func exifText(file io.ReaderAt, size int64) map[string]string {
	head := make([]byte, min(size, headBytes))
	n, _ := file.ReadAt(head, 0)
	format, ok := exifFormat(head[:n])
	if !ok {
		return nil
	}
	tags := map[string]string{}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               io.NewSectionReader(headed{head[:n], file}, 0, size),
		ImageFormat:     format,
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return strings.HasPrefix(tag.Namespace, "IFD0") },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if text, ok := tag.Value.(string); ok {
				tags[tag.Tag] = strings.TrimSpace(text)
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
	if offset+int64(len(p)) <= int64(len(h.head)) {
		return copy(p, h.head[offset:]), nil
	}
	return h.file.ReadAt(p, offset)
}
