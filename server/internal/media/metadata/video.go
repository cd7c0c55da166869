// Package metadata decodes what cameras write about their footage beyond EXIF:
// in a video's container, in its stream, and in sidecar files. What that means
// for each maker is for package footage to say. Metadata that is damaged counts
// as absent, so nothing here fails.
package metadata

import (
	"cmp"
	"io"
	"strconv"
	"strings"
	"time"

	"egolens/shared/footage"
)

// Container is what ffmpeg has read of a video's file.
type Container struct {
	// Tag returns the metadata of a name, or "".
	Tag func(name string) string
	// Length is 0 unless it is exact.
	Length time.Duration
	// Rate is the frames that play each second.
	Rate  float64
	Sound bool
	// FirstFrame is the first packet of an H.264 stream.
	FirstFrame []byte
}

// Video returns what a video's own file says, and then what its sidecars add.
func Video(file *io.SectionReader, c Container, sidecars []string) footage.Header {
	h := footage.Header{Length: c.Length, Created: tagTime(c, "creation_time")}
	h.Capture = cmp.Or(tagTime(c, "com.apple.quicktime.creationdate"), tagTime(c, "date"), camcorderTime(c.FirstFrame))
	h.Camera = footage.CameraName(c.first("com.apple.quicktime.make"), c.first("com.apple.quicktime.model"), c.first("firmware"))
	for _, name := range []string{"handler_name", "encoder", "make", "com.apple.quicktime.make", "comment", "original_format", "com.android.version"} {
		if value := c.Tag(name); value != "" {
			h.Marks += name + "=" + value + "\n"
		}
	}
	if at, err := time.Parse("-0700", c.first("com.samsung.android.utc_offset")); err == nil {
		_, offset := at.Zone()
		h.Zone = time.FixedZone("", offset)
	}
	if captured, err := strconv.ParseFloat(c.first("com.android.capture.fps"), 64); err == nil {
		h.Speed = speed(c.Rate, captured)
	}
	h.Lapse = strings.EqualFold(c.first("com.apple.photos.captureMode"), "Time-lapse")

	readBoxes(&h, file, c)
	for _, path := range sidecars {
		complete(&h.Capture, Sidecar(path))
	}
	h.Lapse = h.Lapse && h.Speed == 0
	return h
}

// IsLivePhoto reports whether a video's tags tie it to a photo.
func IsLivePhoto(tag func(name string) string) bool {
	return tag("com.apple.quicktime.content.identifier") != "" || tag("com.apple.quicktime.live-photo.auto") != ""
}

// values returns a tag's values. Where a file has it twice, ffmpeg 9 joins them with a semicolon.
func (c Container) values(name string) []string { return strings.Split(c.Tag(name), ";") }

func (c Container) first(name string) string { return c.values(name)[0] }

// tagTime returns the first of a tag's values that is a plausible time.
func tagTime(c Container, name string) (capture footage.Capture) {
	for _, text := range c.values(name) {
		capture = cmp.Or(capture, footage.ParseTime(text))
	}
	return capture
}

// complete fills in what a capture lacks.
func complete(capture *footage.Capture, more footage.Capture) {
	if capture.Known == footage.Nothing {
		capture.Known, capture.Time = more.Known, more.Time
	}
	capture.Camera, capture.Speed = cmp.Or(capture.Camera, more.Camera), cmp.Or(capture.Speed, more.Speed)
}

// speed returns footage.Capture's Speed, given the frames a second at which a
// video plays and was captured. A phone in poor light captures fewer frames than
// it says, so only a high rate means slow motion.
func speed(playing, captured float64) float64 {
	const (
		leastLapse, mostLapse = 1.5, 60 * 3600 // the longest interval is an hour
		mostSlow, leastSlow   = 0.6, 1.0 / 100
		highRate              = 90
	)
	if ratio := playing / captured; ratio >= leastLapse && ratio <= mostLapse || ratio >= leastSlow && ratio <= mostSlow && captured >= highRate {
		return ratio
	}
	return 0
}
