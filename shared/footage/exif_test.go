package footage_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/footage"
)

// A panic here would end an import, and again each time that it resumed.
func FuzzPhotoCapture(f *testing.F) {
	const tiff = "MM\x00*\x00\x00\x00\x08" +
		"\x00\x01\x87\x69\x00\x04\x00\x00\x00\x01\x00\x00\x00\x1a\x00\x00\x00\x00" + // where the EXIF tags are
		"\x00\x01\x90\x03\x00\x02\x00\x00\x00\x14\x00\x00\x00\x2c\x00\x00\x00\x00" + // DateTimeOriginal
		"2026:03:01 09:00:00\x00"
	read := func(file string) footage.Capture {
		return footage.PhotoCapture(strings.NewReader(file), int64(len(file)), footage.Capture{})
	}
	for _, file := range []string{
		tiff,
		"\xff\xd8\xff\xe1\x00\x48Exif\x00\x00" + tiff,
		"\x89PNG\r\n\x1a\n\x00\x00\x00\x40eXIf" + tiff + "\x00\x00\x00\x00",
		"RIFF\x4c\x00\x00\x00WEBPEXIF\x40\x00\x00\x00" + tiff,
	} {
		require.Equal(f, footage.Local, read(file).Known, file)
		f.Add(file)
	}
	f.Add("\x00\x00\x00\x0cftypheic\x00\x00\x00\x2cmeta\x00\x00\x00\x00\x00\x00\x00\x10iinf\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x10iloc\x00\x00\x00\x00\x44\x00\x00\x01")
	f.Fuzz(func(t *testing.T, file string) {
		capture := read(file)
		require.Equal(t, capture.Known >= footage.Local, footage.Plausible(capture.Time))
	})
}
