package media

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/footage"
	"egolens/shared/timeline"
)

func TestListCountsEachMomentOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	ten, eleven := withEXIF(t, "2024:05:01 10:00:00", "+05:30"), withEXIF(t, "2024:05:01 11:00:00", "+05:30")
	video := func(options string) []byte { return load(t, numbered(t, "a.mov", "-t 1 -c:v mpeg4 "+options)) }
	for name, data := range map[string][]byte{
		"1.jpg": ten, "medium/1.jpg": plainJPEG(t),
		"2.jpg": ten, "medium/2.jpg": eleven, // another photo of the same name
		"3.jpg": plainJPEG(t), "medium/3.jpg": ten, // larger than its namesake
		"1.mov": video("-movflags use_metadata_tags -metadata com.apple.quicktime.content.identifier=A1"), "2.mov": video(""),
		"album/2.jpg": ten, "2 (1).jpg": ten, "2 (2).jpg": eleven,
		"VID_20240416_143628_00_005.insv": nil, "VID_20240416_143628_10_005.insv": nil,
	} {
		save(t, name, data)
	}
	paths, err := List(".")
	require.NoError(t, err)
	require.Equal(t, []string{"1.jpg", "2 (2).jpg", "2.jpg", "2.mov", "3.jpg", "medium/2.jpg", "medium/3.jpg", "VID_20240416_143628_00_005.insv"}, paths)

	all, err := Files(".")
	require.NoError(t, err)
	byProducts, err := ByProducts(t.Context(), all)
	require.NoError(t, err)
	require.Equal(t, map[string]bool{"1.mov": true, "medium/1.jpg": true}, byProducts, "a second lens is worth keeping")
}

func TestTakeoutSidecarsYieldToWhatThePhotoSays(t *testing.T) {
	t.Chdir(t.TempDir())
	paths := []string{"a(1).jpg", "b.jpg", "IMG_20240301_090000.jpg"}
	save(t, paths[0], plainJPEG(t))
	save(t, paths[1], withEXIF(t, "2024:03:01 08:00:00", "+01:00"))
	save(t, paths[2], plainJPEG(t))
	for _, name := range []string{"a.jpg.supplemental-me(1).json", "b.jpg.json", paths[2] + ".json"} {
		save(t, name, []byte(`{"photoTakenTime": {"timestamp": "1709287200"}}`))
	}
	captures, err := Captures(t.Context(), paths)
	require.NoError(t, err)
	for i, want := range []string{"2024-03-01T10:00:00Z", "2024-03-01T08:00:00+01:00", "2024-03-01T09:00:00Z"} {
		require.Equal(t, want, captures[i].Time.Format(time.RFC3339), paths[i])
	}
}

func TestNarrativePhotosStandUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 64, 32)) // white at the top left
	draw.Draw(stored, image.Rect(0, 0, 16, 16), image.NewUniform(color.White), image.Point{}, draw.Src)
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, stored, nil))
	folder := filepath.Join(t.TempDir(), "2024", "03", "01")
	path := save(t, filepath.Join(folder, "101500.jpg"), file.Bytes())

	for gravity, white := range map[string]image.Point{
		"-1010, 40, 90": {0, 0}, "12, 1004, -35": {31, 0}, "990, -80, 10": {63, 31}, "-200, -950, 0": {0, 63}, "60, 90, 1000": {0, 0},
	} {
		save(t, filepath.Join(folder, "meta", "101500.json"), fmt.Appendf(nil, `{"acc_data": {"samples": [[%s]]}}`, gravity))
		photo, err := Image(t.Context(), path, side, 0)
		require.NoError(t, err)
		require.Greater(t, photo.Pix[3*(white.Y*photo.Size.X+white.X)], byte(200), gravity)
	}

	save(t, filepath.Join(folder, "meta", "101500.json"), []byte(`{"acc_data": {"samples": [[0, 1000, 0]]}}`))
	captures, err := Captures(t.Context(), []string{path})
	require.NoError(t, err)
	require.Equal(t, footage.Capture{Known: footage.Instant, Time: time.Date(2024, 3, 1, 10, 15, 0, 0, time.UTC), Turn: 90}, captures[0])

	const upright = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x01\x00\x00\x00\x00\x00\x00"
	photo, err := Image(t.Context(), save(t, path, slices.Concat(file.Bytes()[:2], []byte(upright), file.Bytes()[2:])), side, 0)
	require.NoError(t, err)
	require.Equal(t, image.Pt(64, 32), photo.Size, "a photo's own orientation has the last word")
}

func TestAVIF(t *testing.T) {
	path := numbered(t, "photo.avif", "-vf select=eq(n\\,77) -frames:v 1 -c:v libaom-av1 -cpu-used 8 -still-picture 1")
	picture, err := Photo(t.Context(), path, side)
	require.NoError(t, err)
	require.Equal(t, 77, numberOf(picture))

	data := load(t, path)
	clear(data[len(data)*2/3:])
	_, err = Photo(t.Context(), save(t, path, data), side)
	require.ErrorContains(t, err, "cut short")
}

func TestZerosAfterAStreamAreACutOnlyInsideAPacket(t *testing.T) {
	for _, name := range []string{"video.ts", "video.mpg", "video.flv"} {
		path := numbered(t, name, "")
		whole, zeros := load(t, path), make([]byte, 100_000)
		info, err := Verify(t.Context(), save(t, path, slices.Concat(whole, zeros)))
		require.NoError(t, err, "%s with room reserved", name)
		require.InDelta(t, 5, info.Duration, 0.1, name)
		_, err = Verify(t.Context(), save(t, path, slices.Concat(whole[:len(whole)/2/2048*2048+1000], zeros)))
		require.ErrorContains(t, err, "cut short", name)
	}
}

func TestFramesThatWereNeverWrittenAreAnError(t *testing.T) {
	for _, codec := range []string{"libx264", "mpeg4"} {
		path := numbered(t, "video.mp4", "-movflags +faststart -c:v "+codec)
		whole := load(t, path)
		_, err := Verify(t.Context(), path)
		require.NoError(t, err)

		spoilers := map[string]func([]byte){
			"a zeroed tail":   func(data []byte) { clear(data[len(data)/2:]) },
			"a zeroed middle": func(data []byte) { clear(data[len(data)/2 : len(data)*7/8]) },
			"erased flash":    func(data []byte) { copy(data[len(data)/2:], bytes.Repeat([]byte{0xff}, len(data))) },
		}
		if codec == "libx264" {
			spoilers["old data"] = func(data []byte) { _, _ = rand.NewChaCha8([32]byte{}).Read(data[len(data)/2:]) }
		}
		for name, spoil := range spoilers {
			data := bytes.Clone(whole)
			spoil(data)
			_, err := Verify(t.Context(), save(t, path, data))
			require.ErrorContains(t, err, "of its 150 frames are lost", "%s in %s", name, codec)
			_, err = collect(t, path, everySecond)
			require.ErrorContains(t, err, "frames are lost", "%s in %s", name, codec)
		}
	}
}

func TestClockPairsSampleATimeLapseByTheClock(t *testing.T) {
	var frames []int
	// At 60 times its speed, the video has a frame every 2 s.
	for pair, err := range ClockPairs(t.Context(), numbered(t, "lapse.mp4", ""), 60, timeline.Sampling{Rate: 1.0 / 60, Motion: true}, side) {
		require.NoError(t, err)
		require.InDelta(t, 60*len(frames), pair.Time, 1e-6)
		require.Nil(t, pair.Second, "frames that far apart show no motion")
		frames = append(frames, numberOf(pair.First))
	}
	require.Equal(t, []int{0, 30, 60, 90, 120}, frames)
}
