package media

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/footage"
)

func plainJPEG(t *testing.T) []byte {
	t.Helper()
	var data bytes.Buffer
	require.NoError(t, jpeg.Encode(&data, image.NewGray(image.Rect(0, 0, 400, 300)), nil))
	return data.Bytes()
}

// withEXIF returns a JPEG with the given DateTimeOriginal and OffsetTimeOriginal.
func withEXIF(t *testing.T, date, offset string) []byte {
	t.Helper()
	type entry struct {
		Tag, Type    uint16
		Count, Value uint32
	}
	const text, long, exifAt, textsAt = 2, 4, 26, 56
	tiff := []byte("MM\x00\x2a\x00\x00\x00\x08")
	for _, part := range []any{
		uint16(1), entry{0x8769, long, 1, exifAt}, uint32(0),
		uint16(2), entry{0x9003, text, 20, textsAt}, entry{0x9011, text, 7, textsAt + 20}, uint32(0),
		[]byte(date + "\x00" + offset + "\x00"),
	} {
		var err error
		tiff, err = binary.Append(tiff, binary.BigEndian, part)
		require.NoError(t, err)
	}
	photo := plainJPEG(t)
	return slices.Concat(photo[:2], []byte{0xFF, 0xE1, 0, byte(8 + len(tiff))}, []byte("Exif\x00\x00"), tiff, photo[2:])
}

func TestCaptures(t *testing.T) {
	const none = "      "
	video := func(name, options string) []byte { return load(t, numbered(t, name, "-t 2 -c:v mpeg4 "+options)) }
	const stamp = "-metadata creation_time=2024-05-01T10:00:00Z"
	stamped, goPro := video("a.mp4", stamp), video("b.mp4", stamp+" -metadata:s:v handler_name=GoPro")
	android := video("c.mp4", stamp+" -movflags use_metadata_tags -metadata com.android.version=14")

	cases := []struct {
		name  string
		data  []byte
		known footage.Known
		time  string
	}{
		{"zoned.jpg", withEXIF(t, "2024:05:01 10:00:00", "+05:30"), footage.Zoned, "2024-05-01T10:00:00+05:30"},
		{"IMG_20200101_000000.jpg", withEXIF(t, "2024:05:01 10:00:00", none), footage.Local, "2024-05-01T10:00:00Z"},
		{"IMG_20230428_175217.jpg", withEXIF(t, "0000:00:00 00:00:00", none), footage.Local, "2023-04-28T17:52:17Z"},
		{"really a JPEG.png", withEXIF(t, "2024:05:01 10:00:00", none), footage.Local, "2024-05-01T10:00:00Z"},
		{"plain.jpg", plainJPEG(t), footage.Nothing, "0001-01-01T00:00:00Z"},
		{"export.jpg", append(plainJPEG(t), `<x:xmpmeta><d photoshop:DateCreated="2024-05-01T10:00:00"/></x:xmpmeta>`...), footage.Local, "2024-05-01T10:00:00Z"},
		{"broken.mp4", []byte("broken"), footage.Nothing, "0001-01-01T00:00:00Z"},
		{"stamped.mp4", stamped, footage.Instant, "2024-05-01T10:00:00Z"},
		{"VID_20240430_115958.mp4", stamped, footage.Local, "2024-04-30T11:59:58Z"},
		{"android.mp4", android, footage.Instant, "2024-05-01T09:59:58Z"},
		{"GX020007.MP4", goPro, footage.Local, "2024-05-01T10:00:02Z"},
		{"GX010007.MP4", goPro, footage.Local, "2024-05-01T10:00:00Z"},
		{"GX010008.MP4", goPro, footage.Local, "2024-05-01T10:00:00Z"},
	}
	folder := t.TempDir()
	var paths []string
	for _, c := range cases {
		paths = append(paths, save(t, filepath.Join(folder, c.name), c.data))
	}
	captures, err := Captures(t.Context(), paths)
	require.NoError(t, err)
	for i, c := range cases {
		require.Equal(t, c.known, captures[i].Known, c.name)
		require.Equal(t, c.time, captures[i].Time.Format(time.RFC3339), c.name)
	}
}

func TestListSkipsWhatIsNoFootage(t *testing.T) {
	folder, elsewhere := t.TempDir(), t.TempDir()
	for _, name := range []string{
		"clip10.MP4", "clip2.mp4", "-é b.JPG", "day/1.heic",
		".DS_Store", "._clip2.mp4", "GX010001.THM", "GL010001.LRV", "notes.txt", ".Trashes/old.jpg", "__MACOSX/a.jpg",
	} {
		save(t, filepath.Join(folder, name), nil)
	}
	save(t, filepath.Join(elsewhere, "far.png"), nil)
	require.NoError(t, os.Symlink(elsewhere, filepath.Join(folder, "link")))
	require.NoError(t, os.Symlink(folder, filepath.Join(folder, "day", "loop")))

	t.Chdir(folder)
	paths, err := List(".")
	require.NoError(t, err)
	require.Equal(t, []string{"-é b.JPG", "clip2.mp4", "clip10.MP4", "day/1.heic", "link/far.png"}, paths)

	_, err = List("absent")
	require.ErrorContains(t, err, "absent: file does not exist")
}

func TestPreviewFitsAndHoldsNoMetadata(t *testing.T) {
	photo := withEXIF(t, "2024:05:01 10:00:00", "+05:30")
	path := save(t, filepath.Join(t.TempDir(), "photo.jpg"), photo)
	preview, err := Preview(t.Context(), path, 100)
	require.NoError(t, err)
	header, err := jpeg.DecodeConfig(bytes.NewReader(preview))
	require.NoError(t, err)
	require.Equal(t, image.Pt(100, 75), image.Pt(header.Width, header.Height))
	require.NotContains(t, string(preview), "2024")

	_, err = Photo(t.Context(), save(t, path, photo[:len(photo)-50]), side)
	require.EqualError(t, err, path+": file is cut short; copy it from the camera again")
	require.NoError(t, os.Truncate(path, MaxPhotoBytes+1))
	_, err = Photo(t.Context(), path, side)
	require.ErrorContains(t, err, "over the limit")
}
