package library

import (
	"archive/zip"
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
)

// sharpness returns the largest step in grey between neighbours along a picture's middle row.
func sharpness(t *testing.T, data []byte) (most int) {
	t.Helper()
	picture, err := jpeg.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	size := picture.Bounds().Size()
	grey := func(x int) int { return int(color.GrayModel.Convert(picture.At(x, size.Y/2)).(color.Gray).Y) }
	for x := 1; x < size.X; x++ {
		most = max(most, grey(x)-grey(x-1), grey(x-1)-grey(x))
	}
	return most
}

func TestNoRouteSharpensAnObscuredPicture(t *testing.T) {
	// Stripes as wide as a line of large text, beside a white wall.
	striped := image.NewGray(image.Rect(0, 0, 640, 480))
	for i := range striped.Pix {
		if x := i % 640; x/8%2 == 0 || x > 480 {
			striped.Pix[i] = 255
		}
	}
	var photo bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, striped, nil))
	folder := t.TempDir()
	still := filepath.Join(folder, "20260301_090000.jpg")
	require.NoError(t, os.WriteFile(still, photo.Bytes(), 0o600))
	require.NoError(t, exec.Command("ffmpeg", "-loop", "1", "-i", still, "-f", "lavfi", "-i", "sine", "-t", "1", "-r", "5", "-pix_fmt", "yuv420p",
		filepath.Join(folder, "20260301_100000.mp4")).Run())
	f, ctx := newFixture(t), t.Context()
	f.add(ingest.Options{}, folder)
	day := f.open(ownersDay)
	f.edit(Label, day.Span, "reading")
	bo := f.guest("Bo")
	require.NoError(t, f.ShareAs(ctx, date, "Bo", Pictures, true))

	firstFrame := func(video []byte) []byte {
		path := filepath.Join(t.TempDir(), "video.mp4")
		require.NoError(t, os.WriteFile(path, video, 0o600))
		return must(exec.Command("ffmpeg", "-i", path, "-frames:v", "1", "-f", "mjpeg", "-").Output())(t)
	}
	whole := func(file *os.File, err error) []byte {
		require.NoError(t, err)
		defer file.Close()
		var data bytes.Buffer
		must(data.ReadFrom(file))(t)
		return data.Bytes()
	}
	for name, c := range map[string]struct {
		user     User
		obscured bool
	}{"the owner": {f.User, false}, "the owner, showing": {f.Obscured(), true}, "a guest": {bo.User, true}} {
		video := whole(c.user.Play(ctx, day.Recordings[1].Videos[0].ID))
		require.Equal(t, !c.obscured, bytes.Contains(video, []byte("mp4a")), "%s hears sound", name)
		pictures := [][]byte{firstFrame(video)}
		for i, moment := range day.Moments {
			pictures = append(pictures, must(c.user.Thumbnail(ctx, moment.ID))(t), must(c.user.Picture(ctx, moment.ID))(t),
				firstFrame(whole(c.user.SaveExcerpt(ctx, Excerpt{ownersDay, day.Recordings[i].Span}, func(float64) {}))))
		}
		packed := fixture{t, c.user, f.data}.export(Export{Period: Period{Owner: f.id}, Format: "dataset", Pictures: true})
		archive := must(zip.NewReader(strings.NewReader(packed), int64(len(packed))))(t)
		pictures = append(pictures, must(fs.ReadFile(archive, archive.File[1].Name))(t), firstFrame(must(fs.ReadFile(archive, archive.File[2].Name))(t)))
		for i, picture := range pictures {
			require.Equal(t, c.obscured, sharpness(t, picture) < 20, "%s, picture %d: %d", name, i, sharpness(t, picture))
		}
	}
}
