package media

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/vision"
	"egolens/shared/timeline"
)

var everySecond = timeline.Sampling{Rate: 1, Motion: true}

// encodings are ways to store the numbered video that must not change what is
// read. Those marked irregular may need every frame decoded.
var encodings = []struct {
	name, options string
	irregular     bool
}{
	{name: "plain.mp4", options: "-c:v libx264 -bf 0 -g 45"},
	{name: "b-frames.mp4", options: "-c:v libx264 -x264-params bframes=3:b-adapt=0:b-pyramid=normal"},
	{name: "long-b-runs.mov", options: "-c:v libx264 -x264-params bframes=16:b-adapt=0:keyint=40"},
	{name: "open-groups.mp4", options: "-c:v libx264 -x264-params open-gop=1:keyint=16:bframes=3:b-adapt=0"},
	{name: "rolling-refresh.mp4", options: "-c:v libx264 -x264-params intra-refresh=1:keyint=20", irregular: true},
	{name: "interlaced.mts", options: "-c:v libx264 -flags +ildct+ilme -g 24", irregular: true},
	{name: "camcorder.mts", options: "-c:v libx264 -g 24"},
	{name: "threads.mp4", options: "-vf scale=736:552 -c:v libx264 -preset superfast -x264-params keyint=40:b-adapt=0"},
	{name: "fragments.mp4", options: "-c:v libx264 -g 20 -movflags frag_keyframe+empty_moov"},
	{name: "late-start.mp4", options: "-c:v libx264 -g 50 -output_ts_offset 12.5"},
	{name: "late-start.mkv", options: "-c:v libx264 -g 50 -output_ts_offset 3"},
	{name: "sound-first.mp4", options: "-f lavfi -i sine=d=6 -map 1 -map 0 -c:v libx264"},
	{name: "longer-sound.mkv", options: "-f lavfi -i sine=d=8 -c:v libx264 -c:a aac"},
	{name: "hevc.mp4", options: "-c:v libx265 -preset ultrafast -x265-params log-level=0:keyint=25"},
	{name: "10-bit.mp4", options: "-c:v libx265 -preset ultrafast -x265-params log-level=0:temporal-layers=1 -pix_fmt yuv420p10le"},
	{name: "no-duration.webm", options: "-c:v libvpx -deadline realtime -g 40 -live 1"},
	{name: "vp9.webm", options: "-c:v libvpx-vp9 -deadline realtime -g 40"},
	{name: "odd-size.mp4", options: "-vf scale=301:227 -c:v mpeg4 -q:v 3 -bf 2"},
	{name: "wide-pixels.mp4", options: "-vf scale=64:96 -aspect 4:3 -c:v libx264"},
	{name: "mjpeg.avi", options: "-c:v mjpeg -pix_fmt yuvj422p"},
	{name: "no-stamps.avi", options: "-c:v libx264", irregular: true},
	{name: "xvid.avi", options: "-c:v mpeg4 -q:v 3 -bf 2", irregular: true},
	{name: "mpeg2.mpg", options: "-c:v mpeg2video -q:v 3 -bf 2", irregular: true},
	{name: "-a name: 100%d é.MP4", options: "-c:v libx264 -f mp4"},
}

func TestEveryEncodingGivesTheSameFrames(t *testing.T) {
	for _, encoding := range encodings {
		t.Run(encoding.name, func(t *testing.T) {
			t.Parallel()
			path := numbered(t, encoding.name, encoding.options)
			require.Equal(t, [][2]int{{0, 3}, {30, 33}, {60, 63}, {90, 93}, {120, 123}}, numbers(t, path, everySecond))
			spans := timeline.Sampling{Rate: 4, Motion: true, Spans: []timeline.Span{{Start: 4.95, End: 9}, {Start: 1.52, End: 2}}}
			require.Equal(t, [][2]int{{45, 48}, {53, 56}, {148, -1}}, numbers(t, path, spans))

			for _, sampling := range []timeline.Sampling{everySecond, spans, {Rate: 0.7}, {Rate: 3.9, Motion: true}, {Rate: 10, Motion: true}} {
				requireSkippingIsExact(t, path, sampling, encoding.irregular || sampling.Spans != nil)
			}

			keys := 0
			for key, err := range KeyFrames(t.Context(), path, 0, 2, side) {
				require.NoError(t, err)
				require.InDelta(t, key.Time*numberedRate, numberOf(key.First), 0.1)
				keys++
			}
			require.True(t, keys <= 3 && (keys > 0 || encoding.irregular), "%d key frames", keys)

			info, err := Probe(t.Context(), path)
			require.NoError(t, err)
			require.InDelta(t, 5, info.Duration, 0.04)
			require.InDelta(t, 4.0/3, float64(info.Width)/float64(info.Height), 0.01)

			for _, number := range []int{0, 95, 149} {
				jpeg, err := FrameAt(t.Context(), path, (float64(number)+0.5)/numberedRate, 100)
				require.NoError(t, err)
				picture, err := vision.DecodeFrame(jpeg, side)
				require.NoError(t, err)
				require.Equal(t, number, numberOf(picture))
			}
		})
	}
}

// requireSkippingIsExact compares, byte for byte, what Pairs gives with what
// decoding every frame gives.
func requireSkippingIsExact(t *testing.T, path string, sampling timeline.Sampling, irregular bool) {
	t.Helper()
	job := job{path: path, side: side, sampling: sampling}
	got, err := collect(t, path, sampling)
	require.NoError(t, err)
	count := 0
	_, err = job.pass(func(v *video) frames { return v.everyFrame(t.Context(), 1) }, func(pick timeline.Pick, first, second vision.Image) bool {
		require.InDelta(t, pick.Time, got[count].Time, 0)
		require.InDelta(t, pick.Gap(), got[count].Gap, 1e-9)
		require.True(t, bytes.Equal(first.Pix, got[count].First) && bytes.Equal(second.Pix, got[count].Second), "at %g s of %+v", pick.Time, sampling)
		count++
		return true
	})
	require.NoError(t, err)
	require.Len(t, got, count)

	if !irregular {
		_, err = job.pass(job.skipping(t.Context()), func(timeline.Pick, vision.Image, vision.Image) bool { return true })
		require.NoError(t, err, "%+v", sampling)
	}
}

func TestSparePacketsAreNotDecoded(t *testing.T) {
	for options, most := range map[string]int{
		"-c:v libx264 -bf 0 -g 30 -sc_threshold 0":                                5 * 4,
		"-c:v libx264 -x264-params bframes=3:b-adapt=0:b-pyramid=none:scenecut=0": 150/4 + 12,
	} {
		v, err := newVideo(numbered(t, "video.mp4", options))
		require.NoError(t, err)
		defer v.close()
		for frame, err := range (job{sampling: everySecond}).skipping(t.Context())(v) {
			require.NoError(t, err)
			frame.Free()
		}
		require.LessOrEqual(t, v.decoder.Count(), most, options)
	}
}

func TestTurnedVideosStandUpright(t *testing.T) {
	const one = 1 << 16
	for stored, matrix := range map[string][4]int32{
		"transpose=cclock":      {0, one, -one, 0},
		"transpose=clock":       {0, -one, one, 0},
		"hflip,vflip":           {-one, 0, 0, -one},
		"hflip":                 {-one, 0, 0, one},
		"transpose=cclock_flip": {0, one, one, 0},
	} {
		t.Run(stored, func(t *testing.T) {
			t.Parallel()
			// No one ffmpeg option writes the matrix in every release.
			path := numbered(t, "turned.mp4", "-t 1.2 -c:v libx264 -vf "+stored)
			data := load(t, path)
			at := bytes.LastIndex(data, []byte("tkhd")) + 44
			for i, place := range []int{0, 1, 3, 4} {
				binary.BigEndian.PutUint32(data[at+4*place:], uint32(matrix[i]))
			}
			require.Equal(t, [][2]int{{0, 3}, {30, 33}}, numbers(t, save(t, path, data), everySecond))
			info, err := Probe(t.Context(), path)
			require.NoError(t, err)
			require.Equal(t, Info{Timing: Timing{FrameRate: numberedRate}, Duration: info.Duration, Width: 128, Height: 96, Playable: true, Indexed: true}, info)
			require.Equal(t, [][2]int{{0, 3}, {30, 33}}, numbers(t, transcoded(t, path), everySecond))
		})
	}
}

func TestColoursFollowTheirTags(t *testing.T) {
	const orange = "color=0xC86428,format=rgb24,"
	for name, c := range map[string]struct {
		source, tags string
		want         []byte
	}{
		"untagged":   {orange + "format=yuv420p", "matrix_coefficients=2", []byte{200, 100, 40}},
		"BT.709":     {orange + "scale=out_color_matrix=bt709,format=yuv420p", "matrix_coefficients=1", []byte{200, 100, 40}},
		"full range": {orange + "scale=out_range=pc,format=yuv420p", "video_full_range_flag=1", []byte{200, 100, 40}},
		// Diffuse white, which is a signal of 58%.
		"HDR10": {"color=0x949494,format=yuv420p", "matrix_coefficients=9:transfer_characteristics=16", []byte{224, 224, 224}},
	} {
		path := filepath.Join(t.TempDir(), "colour.mp4")
		runFFmpeg(t, nil, "-f", "lavfi", "-i", c.source, "-bsf:v", "h264_metadata="+c.tags, "-frames:v", "1", path)
		pairs, err := collect(t, path, everySecond)
		require.NoError(t, err)
		require.InDeltaSlice(t, c.want, pairs[0].First[:3], 4, name)
	}
}

func TestUnevenVideos(t *testing.T) {
	t.Run("one frame", func(t *testing.T) {
		require.Equal(t, [][2]int{{0, -1}}, numbers(t, numbered(t, "one.mp4", "-frames:v 1"), everySecond))
	})
	t.Run("variable rate", func(t *testing.T) {
		path := numbered(t, "pauses.mp4", `-vf select=lt(n\,26)+eq(n\,40)+gt(n\,100) -fps_mode vfr -g 10`)
		want := [][2]int{{0, 3}, {25, 40}, {40, -1}, {40, -1}, {120, 123}}
		require.Equal(t, want, numbers(t, path, everySecond))
		require.Equal(t, want, numbers(t, transcoded(t, path), everySecond))
		requireSkippingIsExact(t, path, everySecond, false)
	})
	t.Run("a frame every four seconds", func(t *testing.T) {
		path := numbered(t, "slow.mkv", "-frames:v 9 -vf setpts=PTS*120 -fps_mode vfr -x264-params b-adapt=0")
		info, err := Probe(t.Context(), path)
		require.NoError(t, err)
		require.InDelta(t, 32, info.Duration, 0.1)
		require.Equal(t, [][2]int{{0, -1}, {2, -1}, {5, -1}, {7, -1}}, numbers(t, path, timeline.Sampling{Rate: 0.1, Motion: true}))
	})
	t.Run("trimmed without encoding again", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "trimmed.mp4")
		runFFmpeg(t, nil, "-ss", "2.5", "-i", numbered(t, "whole.mp4", "-g 60"), "-c", "copy", path)
		require.Equal(t, [][2]int{{75, 78}, {105, 108}, {135, 138}}, numbers(t, path, everySecond))
		requireSkippingIsExact(t, path, everySecond, false)
	})
	t.Run("two files joined", func(t *testing.T) {
		path := numbered(t, "part.ts", "-t 3 -c:v libx264")
		save(t, path, bytes.Repeat(load(t, path), 2))
		require.Equal(t, slices.Repeat([][2]int{{0, 3}, {30, 33}, {60, 63}}, 2), numbers(t, path, everySecond))
		info, err := Probe(t.Context(), path)
		require.NoError(t, err)
		require.InDelta(t, 6, info.Duration, 0.1)
	})
}

func TestWhatIsNoVideoIsRefused(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()

	folder := t.TempDir()
	file := func(name, text string) string { return save(t, filepath.Join(folder, name), []byte(text)) }
	cut := func(name, options string) string {
		path := numbered(t, name, options)
		data := load(t, path)
		return save(t, path, data[:len(data)*3/4])
	}
	file("real.ts", string(load(t, numbered(t, "real.ts", "-t 1"))))
	pipe := filepath.Join(folder, "pipe.mp4")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))

	for path, cause := range map[string]string{
		filepath.Join(folder, "absent.mp4"): "does not exist",
		server.URL + "/video.mp4":           "does not exist",
		folder:                              "not a file",
		pipe:                                "not a file",
		file("empty.mp4", ""):               "empty",
		file("notes.mp4", strings.Repeat("not a video\n", 50)):                                                                         "not a video",
		file("list.mp4", "ffconcat version 1.0\nfile real.ts\n"):                                                                       "not a video",
		file("list.m3u8", fmt.Sprintf("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n%s/a.ts\n#EXT-X-ENDLIST\n", server.URL)):          "not a video",
		numbered(t, "sound.mp4", "-f lavfi -i sine=d=1 -map 1"):                                                                        "no picture",
		numbered(t, "cover.m4a", "-f lavfi -i sine=d=1 -vf trim=end_frame=1 -c:v mjpeg -pix_fmt yuvj420p -disposition:v attached_pic"): "no picture",
		numbered(t, "jump.mkv", `-t 9000 -vf setpts=PTS+gt(N\,9)*4000/TB -fps_mode vfr`):                                               "time stamps jump",
		cut("index-last.mp4", ""):                                        "cut short",
		cut("index-first.mp4", "-movflags faststart"):                    "cut short",
		cut("fragments.mp4", "-g 30 -movflags frag_keyframe+empty_moov"): "cut short",
		cut("cut.mkv", ""):                                               "cut short",
		cut("cut.avi", "-c:v mjpeg -pix_fmt yuvj420p"):                   "cut short",
	} {
		_, pairsErr := collect(t, path, everySecond)
		_, probeErr := Probe(t.Context(), path)
		var out bytes.Buffer
		for _, err := range []error{pairsErr, probeErr, Transcode(t.Context(), path, &out, Quick)} {
			require.ErrorContains(t, err, path+": ")
			require.ErrorContains(t, err, cause)
		}
		require.Zero(t, out.Len())
	}
	require.Zero(t, requests.Load())
}

func TestStreamsAreReadWholeAndRefusedWhenCut(t *testing.T) {
	for name, options := range map[string]string{
		"a.ts": "", "a.m2ts": "", "mpeg1.mpg": "", "mpeg2.mpg": "-f dvd", "a.flv": "", "a.wmv": "", "a.ogv": "", "a.y4m": "",
		"a.dv": "-s 720x480 -r 30000/1001 -pix_fmt yuv411p -frames:v 3", "no-duration.webm": "-c:v libvpx -deadline realtime -live 1",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := numbered(t, name, "-t 2 "+options)
			require.NotEmpty(t, numbers(t, path, everySecond))
			data := load(t, path)
			_, err := collect(t, save(t, path, data[:len(data)*3/4+99]), everySecond)
			require.ErrorContains(t, err, "cut short")
			_, err = Probe(t.Context(), path)
			require.ErrorContains(t, err, "cut short")
		})
	}
	for name, c := range map[string]struct{ options, tail string }{
		"dashboard-camera.ts": {"", strings.Repeat("\x00", 100)},
		"chrome.webm":         {"-c:v libvpx -deadline realtime -live 1", "\xa3"},
	} {
		t.Run(name, func(t *testing.T) {
			path := numbered(t, name, "-t 2 "+c.options)
			require.Len(t, numbers(t, save(t, path, append(load(t, path), c.tail...)), everySecond), 2)
		})
	}
}

func TestNoSampleIsAnError(t *testing.T) {
	path := numbered(t, "video.mp4", "")
	_, err := collect(t, path, timeline.Sampling{Rate: 1, Spans: []timeline.Span{{Start: 5, End: 6}}})
	require.ErrorContains(t, err, "video ends at 5.00 s")
	_, err = collect(t, path, timeline.Sampling{})
	require.ErrorContains(t, err, "rate of 0")

	data := load(t, path)
	clear(data[bytes.Index(data, []byte("mdat"))+4 : bytes.LastIndex(data, []byte("moov"))-4])
	_, err = collect(t, save(t, path, data), everySecond)
	require.ErrorContains(t, err, "150 of its 150 frames are lost")
}

func TestPairsStop(t *testing.T) {
	path := numbered(t, "video.mp4", "")
	for pair, err := range Pairs(t.Context(), path, everySecond, side) {
		require.NoError(t, err)
		require.Zero(t, pair.Time)
		break
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range Pairs(ctx, path, everySecond, side) {
		errs = append(errs, err)
		cancel()
	}
	require.Equal(t, []error{nil, context.Canceled}, errs)
}
