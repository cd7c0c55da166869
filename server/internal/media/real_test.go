package media

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/footage"
	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

// The ffmpeg command, which turns frames upright and lists their times by itself,
// gives the expected pictures.
func TestRealVideosGiveUprightFramesOnTime(t *testing.T) {
	for name, tolerance := range map[string]float64{
		"gopro-walk.mp4": 1.5, "first-person-jar.mp4": 1.5, "hevc-rotated.mp4": 1.5, "portrait.mp4": 1.5,
		"variable-rate.mp4": 1.5, "non-square-pixels.mp4": 1.5, "mediarecorder-no-duration.webm": 1.5, "mjpeg.avi": 1.5,
		"dolbyVision-hdr.MOV": 22, // The command leaves HDR flat; turned wrongly, it would be off by 50.
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := testkit.Footage(t, "media/"+name)
			times, pictures := decodeByCommand(t, path, 2.5)
			pairs, err := collect(t, path, timeline.Sampling{Rate: 2, Motion: true, Spans: []timeline.Span{{End: 2}}})
			require.NoError(t, err)
			require.NotEmpty(t, pairs)
			for i, pair := range pairs {
				require.InDelta(t, float64(i)/2, pair.Time, 1e-9)
				first := len(times) - 1
				for times[first] > pair.Time+1e-6 {
					first--
				}
				require.Less(t, meanDifference(t, pictures[first], pair.First), tolerance)
				if second := slices.IndexFunc(times, func(time float64) bool { return time-times[first] >= 0.083 }); second >= 0 && times[second]-times[first] <= 1 {
					require.InDelta(t, times[second]-times[first], pair.Gap, 1e-4)
					require.Less(t, meanDifference(t, pictures[second], pair.Second), tolerance)
				}
			}
		})
	}
}

// decodeByCommand returns every frame of a video's first seconds, with its time.
func decodeByCommand(t *testing.T, path string, seconds float64) (times []float64, pictures [][]byte) {
	list := t.TempDir() + "/times"
	output := " -map 0:v:0 -fps_mode passthrough -enc_time_base 1/1000000 "
	args := slices.Concat([]string{"-t", fmt.Sprint(seconds), "-i", path},
		strings.Fields(output+"-vf scale=224:224:flags=area+full_chroma_int+accurate_rnd -pix_fmt rgb24 -f rawvideo -"),
		strings.Fields(output+"-c:v wrapped_avframe -f framecrc"), []string{list})
	pictures = slices.Collect(slices.Chunk(runFFmpeg(t, nil, args...), feature.PictureLen(side)))
	origin := math.Inf(1)
	for line := range strings.Lines(string(load(t, list))) {
		if !strings.HasPrefix(line, "#") {
			stamp, err := strconv.ParseFloat(strings.TrimSpace(strings.Split(line, ",")[2]), 64)
			require.NoError(t, err)
			origin = min(origin, stamp)
			times = append(times, (stamp-origin)/1e6)
		}
	}
	require.Len(t, pictures, len(times))
	return times, pictures
}

func TestRealPhotosStandUpright(t *testing.T) {
	upright, err := Photo(t.Context(), testkit.Footage(t, "media/exif/Landscape_1.jpg"), side)
	require.NoError(t, err)
	for orientation := 2; orientation <= 8; orientation++ {
		picture, err := Photo(t.Context(), testkit.Footage(t, fmt.Sprintf("media/exif/Landscape_%d.jpg", orientation)), side)
		require.NoError(t, err)
		require.Less(t, meanDifference(t, upright, picture), 3.0, "orientation %d", orientation)
	}

	heic := testkit.Footage(t, "media/IMG_5195.HEIC")
	photo, err := Image(t.Context(), heic, side, 0)
	require.NoError(t, err)
	require.Less(t, photo.Size.X, photo.Size.Y, "taken in portrait")
	data := load(t, heic)
	_, err = Photo(t.Context(), save(t, t.TempDir()+"/cut.heic", data[:len(data)/2]), side)
	require.ErrorContains(t, err, "cut short")
}

func TestRealCaptureTimes(t *testing.T) {
	for name, want := range map[string]struct {
		known        footage.Known
		time, camera string
	}{
		"media/IMG_5195.HEIC":           {footage.Zoned, "2021-04-11T15:47:53-05:00", "Apple iPhone 11 Pro Max"},
		"media/dolbyVision-hdr.MOV":     {footage.Zoned, "2023-05-09T12:41:46+01:00", "Apple iPhone 14 Pro"},
		"media/hevc-rotated.mp4":        {footage.Instant, "2023-04-28T17:52:17Z", ""},
		"media/gopro-walk.mp4":          {footage.Local, "2019-11-18T15:45:32Z", "GoPro Max C3353424500199"},
		"edub-day/full-size/073002.jpg": {footage.Clock, "0001-01-01T07:30:02Z", ""},
		"gtea/S2_Cheese_C1.mp4":         {footage.Nothing, "0001-01-01T00:00:00Z", ""}, // stamped 1970
	} {
		captures, err := Captures(t.Context(), []string{testkit.Footage(t, name)})
		require.NoError(t, err)
		require.Equal(t, want.known, captures[0].Known, name)
		require.Equal(t, want.time, captures[0].Time.Format(time.RFC3339), name)
		require.Equal(t, want.camera, captures[0].Camera, name)
	}
}
