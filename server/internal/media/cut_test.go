package media

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

// probed is what ffprobe says of a file.
type probed struct {
	Format struct {
		Tags     map[string]string
		Duration float64 `json:"duration,string"`
	}
	Streams []probedStream
	Packets []probedPacket
}

type probedStream struct {
	Codec string  `json:"codec_name"`
	Kind  string  `json:"codec_type"`
	Start float64 `json:"start_time,string"`
}

type probedPacket struct {
	Stream   int     `json:"stream_index"`
	Time     float64 `json:"pts_time,string"`
	Duration float64 `json:"duration_time,string"`
	Size     int     `json:"size,string"`
	Offset   int     `json:"pos,string"`
	Hash     string  `json:"data_hash"`
}

// probeAll gives the packets' times from the first frame.
func probeAll(t *testing.T, path string) (p probed) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "ffprobe", "-v", "quiet", "-of", "json", "-show_data_hash", "md5",
		"-show_format", "-show_streams", "-show_packets", path).Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(out, &p))
	video := slices.IndexFunc(p.Streams, func(s probedStream) bool { return s.Kind == "video" })
	for i := range p.Packets {
		p.Packets[i].Time -= p.Streams[video].Start
	}
	return p
}

// cutOut cuts a widened span out of a video, and returns the new file and that span.
func cutOut(t *testing.T, path string, span timeline.Span) (string, timeline.Span) {
	t.Helper()
	span, err := Widen(t.Context(), path, span)
	require.NoError(t, err)
	again, err := Widen(t.Context(), path, span)
	require.NoError(t, err)
	require.Equal(t, span, again)
	extension, err := CutExtension(path)
	require.NoError(t, err)
	out, err := os.Create(filepath.Join(t.TempDir(), "cut"+extension))
	require.NoError(t, err)
	defer out.Close()
	require.NoError(t, Cut(t.Context(), path, out, []timeline.Span{span}))
	return out.Name(), span
}

// requireCut compares a video with its original, packet by packet.
func requireCut(t *testing.T, original, cut string, span timeline.Span) {
	t.Helper()
	const slack = 0.0025
	before, after := probeAll(t, original), probeAll(t, cut)
	require.Len(t, after.Streams, len(before.Streams))
	for _, tag := range []string{"creation_time", "location"} {
		require.Equal(t, before.Format.Tags[tag], after.Format.Tags[tag])
	}
	byHash := map[string][]probedPacket{}
	for _, packet := range after.Packets {
		byHash[packet.Hash] = append(byHash[packet.Hash], packet)
	}
	oldBytes, newBytes := load(t, original), load(t, cut)
	for _, packet := range before.Packets {
		stream := before.Streams[packet.Stream]
		require.Equal(t, stream.Codec, after.Streams[packet.Stream].Codec)
		stays := slices.ContainsFunc(byHash[packet.Hash], func(p probedPacket) bool {
			moved := span.Start == 0 && stream.Kind == "video" && math.Abs(packet.Time-span.End) < slack
			return p.Stream == packet.Stream && (math.Abs(p.Time-packet.Time) < slack || moved && math.Abs(p.Time) < slack)
		})
		switch end := packet.Time + max(slack, packet.Duration); {
		case stream.Kind == "data" && (packet.Duration == 0 || packet.Duration > before.Format.Duration/2): // of the whole file
			require.NotEmpty(t, byHash[packet.Hash])
		case packet.Time < 0: // trimmed off
		case end < span.Start+slack/4 || packet.Time > span.End-slack/4:
			require.True(t, stays, "%s at %.3f is lost", stream.Codec, packet.Time)
		case end > span.Start+1.5*slack && packet.Time < span.End-slack:
			require.False(t, stays, "%s at %.3f is still there", stream.Codec, packet.Time)
			if filepath.Ext(original) == ".mp4" && packet.Size > 1000 {
				require.False(t, bytes.Contains(newBytes, oldBytes[packet.Offset:][:packet.Size]))
			}
		}
	}
	complaints, err := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-i", cut, "-fps_mode", "vfr", "-f", "null", "-").CombinedOutput()
	require.NoError(t, err)
	require.Empty(t, string(complaints))
}

// requireRedacted checks that the numbered video is black and silent during a span, and only then.
func requireRedacted(t *testing.T, video []byte, span timeline.Span) {
	t.Helper()
	frames := runFFmpeg(t, video, strings.Fields("-i pipe:0 -fps_mode passthrough -vf crop=128:2:0:4 -f rawvideo -pix_fmt gray -")...)
	sound := runFFmpeg(t, video, strings.Fields("-i pipe:0 -f u8 -ac 1 -ar 9000 -")...)
	require.Len(t, frames, numberedFrames*256)
	for number := range numberedFrames {
		at, shown := (float64(number)+0.5)/numberedRate, 0
		for bit := range 8 {
			shown |= int(frames[256*number+16*bit+8]>>7) << bit
		}
		hidden := at > span.Start && at < span.End
		require.Equal(t, map[bool]int{false: number}[hidden], shown, "frame %d", number)
		if min(math.Abs(at-span.Start), math.Abs(at-span.End), 5-at) > 0.06 { // sound is cut in blocks
			require.Equal(t, hidden, slices.Max(sound[300*number:][:300]) < 131, "sound at frame %d", number)
		}
	}
}

func TestCutLeavesTheOtherPacketsAsTheyWere(t *testing.T) {
	const (
		sounds = "-f lavfi -i anoisesrc=d=5:seed=1 -f lavfi -i anoisesrc=d=5:seed=2 -map 0 -map 1 -map 2 "
		tags   = " -metadata creation_time=2026-03-01T10:00:00Z -metadata location=+40.4168-003.7038/"
		h264   = "-c:v libx264 -x264-params keyint=30:scenecut=0"
	)
	for name, options := range map[string]string{
		"b-frames.mp4":  h264 + " -timecode 10:00:00:00" + tags,
		"open-gop.mp4":  "-c:v libx265 -x265-params keyint=30:scenecut=0:log-level=none -movflags faststart" + tags,
		"fragments.mp4": h264 + " -movflags frag_keyframe+delay_moov" + tags,
		"pcm.mov":       "-c:v mpeg4 -g 30 -c:a pcm_s16le -movflags faststart" + tags,
		"camcorder.mts": h264 + " -c:a ac3 -mpegts_m2ts_mode 1",
		"browser.webm":  "-c:v libvpx -g 30 -deadline realtime",
		"dashcam.avi":   "-c:v mjpeg -pix_fmt yuvj420p -c:a pcm_s16le",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := numbered(t, name, sounds+options)
			for _, span := range []timeline.Span{{Start: 1.5, End: 2.5}, {Start: 0, End: 0.5}, {Start: 4, End: 5}} {
				cut, widened := cutOut(t, path, span)
				require.InDelta(t, span.Start, widened.Start, 0.2)
				if next := math.Ceil(span.End); name != "dashcam.avi" && next < 5 {
					require.InDelta(t, next, widened.End, 0.002, "there is a key frame each second")
				}
				requireCut(t, path, cut, widened)

				var played bytes.Buffer
				require.NoError(t, Redact(t.Context(), cut, &played, 5, []timeline.Span{widened}))
				requireRedacted(t, played.Bytes(), widened)
			}
		})
	}
}

func TestRealVideosAreCutWithAllTheirTracks(t *testing.T) {
	for _, name := range []string{
		"gopro-walk.mp4", "first-person-jar.mp4", "hevc-rotated.mp4", "variable-rate.mp4", "dolbyVision-hdr.MOV", "mjpeg.avi",
		"mediarecorder-no-duration.webm",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := testkit.Footage(t, "media/"+name)
			before, err := Probe(t.Context(), path)
			require.NoError(t, err)
			for _, from := range []float64{0.4, 0} {
				cut, widened := cutOut(t, path, timeline.Span{Start: from * before.Duration, End: (from + 0.1) * before.Duration})
				if widened.Start == 0 && math.IsInf(widened.End, 1) { // it has one key frame
					continue
				}
				requireCut(t, path, cut, widened)
				after, err := Verify(t.Context(), cut)
				require.NoError(t, err)
				require.Equal(t, []int{before.Width, before.Height}, []int{after.Width, after.Height})
			}
		})
	}
}
