package media

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

func writeReel(ctx context.Context, t *testing.T, reel Reel, progress func(float64)) (string, error) {
	t.Helper()
	out, err := os.Create(filepath.Join(t.TempDir(), "reel.mp4"))
	require.NoError(t, err)
	defer out.Close()
	return out.Name(), reel.Write(ctx, out, progress)
}

// frameNumbers has ffmpeg decode a video, and reads the number of each frame.
func frameNumbers(t *testing.T, path string) (found []int) {
	t.Helper()
	pixels := runFFmpeg(t, nil, "-i", path, "-fps_mode", "passthrough", "-vf", "scale=128:96", "-f", "rawvideo", "-pix_fmt", "gray", "-")
	for frame := range slices.Chunk(pixels, numberedSize.X*numberedSize.Y) {
		number := 0
		for bit := range 8 {
			number |= int(frame[8*numberedSize.X+16*bit+8]>>7) << bit
		}
		found = append(found, number)
	}
	return found
}

func countUp(first, end int) (numbers []int) {
	for n := first; n < end; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

func TestAReelHasExactlyItsShotsAndNoMetadata(t *testing.T) {
	for name, options := range map[string]string{
		"placed.mp4": "-f lavfi -i sine=d=5 -c:v libx264 -g 45 -metadata title=secret -metadata location=+41.3851+002.1734/",
		"late.mp4":   "-f lavfi -i sine=d=6 -vf setpts=PTS+0.6/TB -fps_mode vfr -c:a aac",
	} {
		t.Run(name, func(t *testing.T) {
			video := numbered(t, name, options)
			photo := numbered(t, "photo.jpg", "-vf select=eq(n\\,99),scale=256:192 -frames:v 1 -pix_fmt yuvj420p")
			var last float64
			path, err := writeReel(t.Context(), t, Reel{
				{Path: video, Span: timeline.Span{Start: 0, End: 0.5}}, {Path: photo}, {Path: photo}, {Path: video, Span: timeline.Span{Start: 2, End: 3}},
			}, func(done float64) { last = done })
			require.NoError(t, err)
			require.InDelta(t, 1, last, 1e-9)
			require.Equal(t, slices.Concat(countUp(0, 15), slices.Repeat([]int{99}, 15), countUp(60, 90)), frameNumbers(t, path))

			sound := runFFmpeg(t, nil, "-i", path, "-f", "u8", "-ac", "1", "-ar", "1000", "-")
			require.Greater(t, slices.Max(sound[100:400]), byte(133))
			require.LessOrEqual(t, slices.Max(sound[550:950]), byte(129))
			require.Greater(t, slices.Max(sound[1100:1900]), byte(133))

			for _, private := range []string{"secret", "loci", "41.38"} {
				require.NotContains(t, string(load(t, path)), private)
			}
			info, err := Probe(t.Context(), path)
			require.NoError(t, err)
			require.True(t, info.Playable && info.Indexed)
			require.InDelta(t, 2, info.Duration, 0.01)
			require.Equal(t, numberedSize, image.Pt(info.Width, info.Height))
		})
	}
}

func TestAReelShowsEachPhotoOnceWhateverItsShape(t *testing.T) {
	var reel Reel
	for _, filter := range []string{"eq(n\\,1),transpose", "eq(n\\,2),scale=2000:1500", "eq(n\\,3)", "eq(n\\,4),scale=65:49"} {
		reel = append(reel, Shot{Path: numbered(t, "photo.png", "-vf select="+filter+" -frames:v 1 -pix_fmt rgb24")})
	}
	path, err := writeReel(t.Context(), t, reel, func(float64) {})
	require.NoError(t, err)
	found := frameNumbers(t, path)
	require.Len(t, found, 4)
	require.Equal(t, []int{2, 3, 4}, found[1:]) // the first stands on end, between black bars
}

func TestAReelStops(t *testing.T) {
	video := Shot{Path: numbered(t, "video.mp4", "-f lavfi -i sine=d=5"), Span: timeline.Span{End: 5}}
	t.Run("when cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := writeReel(ctx, t, slices.Repeat(Reel{video}, 50), func(float64) { cancel() })
		require.ErrorIs(t, err, context.Canceled)
	})
	t.Run("at a photo that cannot be read", func(t *testing.T) {
		good, bad := numbered(t, "photo.png", "-frames:v 1 -pix_fmt rgb24"), save(t, filepath.Join(t.TempDir(), "bad.jpg"), []byte("no picture"))
		_, err := writeReel(t.Context(), t, slices.Concat(Reel{video}, slices.Repeat(Reel{{Path: good}}, 9), Reel{{Path: bad}, video}), func(float64) {})
		var shot *ShotError
		require.ErrorAs(t, err, &shot)
		require.Equal(t, bad, shot.Path)
	})
}

func TestReelsOfRealVideosAreUprightAndInShape(t *testing.T) {
	for _, name := range []string{"gopro-walk.mp4", "hevc-rotated.mp4", "portrait.mp4", "variable-rate.mp4", "non-square-pixels.mp4"} {
		t.Run(name, func(t *testing.T) {
			source := testkit.Footage(t, "media/"+name)
			path, err := writeReel(t.Context(), t, Reel{{Path: source, Span: timeline.Span{End: 0.5}}}, func(float64) {})
			require.NoError(t, err)
			want, err := Probe(t.Context(), source)
			require.NoError(t, err)
			got, err := Probe(t.Context(), path)
			require.NoError(t, err)
			require.InDelta(t, 0.5, got.Duration, 0.01)
			require.InEpsilon(t, float64(want.Width)/float64(want.Height), float64(got.Width)/float64(got.Height), 0.01)
			_, originals := decodeByCommand(t, source, 0.1)
			_, copies := decodeByCommand(t, path, 0.1)
			require.Less(t, meanDifference(t, originals[0], copies[0]), 4.0)
			require.NotContains(t, string(load(t, path)), "gpmd", "a GoPro's telemetry")
		})
	}
}
