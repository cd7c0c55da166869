package footage_test

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/footage"
)

func TestSubSecondsKeepTheirLeadingZeros(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
		for digits, want := range map[string]time.Duration{
			"094": 94 * time.Millisecond, "94": 940 * time.Millisecond, "05": 50 * time.Millisecond, "   ": 0,
			"004500": 4500 * time.Microsecond, "07    ": 70 * time.Millisecond,
		} {
			const text, long, exifAt, textsAt = 2, 4, 26, 56
			entry := func(tiff []byte, tag, kind uint16, count int) []byte {
				return order.AppendUint32(order.AppendUint16(order.AppendUint16(tiff, tag), kind), uint32(count))
			}
			tiff := []byte(map[bool]string{true: "MM", false: "II"}[order == binary.BigEndian])
			tiff = order.AppendUint16(order.AppendUint32(order.AppendUint16(tiff, 42), 8), 1)
			tiff = order.AppendUint32(order.AppendUint32(entry(tiff, 0x8769, long, 1), exifAt), 0)
			tiff = order.AppendUint32(entry(order.AppendUint16(tiff, 2), 0x9003, text, 20), textsAt)
			if tiff = entry(tiff, 0x9291, text, len(digits)+1); len(digits) < 4 { // it fits in the entry
				tiff = append(tiff, (digits + "\x00\x00")[:4]...)
			} else {
				tiff = order.AppendUint32(tiff, textsAt+20)
			}
			tiff = append(order.AppendUint32(tiff, 0), "2024:03:01 09:26:39\x00"+digits+"\x00"...)

			capture := footage.PhotoCapture(bytes.NewReader(tiff), int64(len(tiff)), footage.Capture{})
			require.Equal(t, time.Date(2024, 3, 1, 9, 26, 39, 0, time.UTC).Add(want), capture.Time, "%q in %v", digits, order)
		}
	}
}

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
