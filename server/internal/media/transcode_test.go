package media

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/timeline"
)

func transcoded(t *testing.T, path string) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, Transcode(t.Context(), path, &out, Quick))
	return save(t, filepath.Join(t.TempDir(), "transcoded.mp4"), out.Bytes())
}

func TestTranscodeKeepsTimesAndDropsMetadata(t *testing.T) {
	for name, options := range map[string]string{
		"odd.avi":       "-vf scale=301:227 -c:v mjpeg -pix_fmt yuvj444p",
		"late.mkv":      "-f lavfi -i sine=d=6 -vf setpts=PTS+0.6/TB -fps_mode vfr -c:a aac",
		"b-frames.mts":  "-c:v libx264",
		"tagged-4k.mov": "-t 1.2 -vf scale=2560:144,setsar=1 -c:v mpeg4 -metadata title=secret",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := numbered(t, name, options)
			out := transcoded(t, path)
			sampling := timeline.Sampling{Rate: 4, Motion: true}
			require.Equal(t, numbers(t, path, sampling), numbers(t, out, sampling))
			require.NotContains(t, string(load(t, out)), "secret")
			info, err := Probe(t.Context(), out)
			require.NoError(t, err)
			require.True(t, info.Playable)
			require.LessOrEqual(t, info.Width, transcodeSide)
		})
	}
}

func TestACopyCanKeepThePlayersClock(t *testing.T) {
	path := numbered(t, "late.mkv", "-f lavfi -i sine=d=6 -vf setpts=PTS+3/TB -fps_mode vfr -c:a aac")
	var out bytes.Buffer
	require.NoError(t, TranscodeOnClock(t.Context(), path, &out, Quick))
	info, err := Probe(t.Context(), save(t, filepath.Join(t.TempDir(), "copy.mp4"), out.Bytes()))
	require.NoError(t, err)
	require.InDelta(t, 3, info.Lead, 0.05)
}

func TestRedactBlanksPictureAndSound(t *testing.T) {
	var out bytes.Buffer
	source := numbered(t, "video.mp4", "-f lavfi -i sine=d=5")
	require.NoError(t, Redact(t.Context(), source, &out, 5, []timeline.Span{{Start: 1, End: 2}, {Start: 4.5, End: 99}}))
	path := save(t, filepath.Join(t.TempDir(), "redacted.mp4"), out.Bytes())

	const size = 128 * 96
	number := 0
	for frame := range slices.Chunk(runFFmpeg(t, nil, "-i", path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "gray", "-"), size) {
		require.Equal(t, number >= 30 && number < 60 || number >= 135, slices.Max(frame) < 8, "frame %d", number)
		number++
	}
	require.Equal(t, numberedFrames, number)

	sound := runFFmpeg(t, nil, "-i", path, "-f", "u8", "-ac", "1", "-ar", "1000", "-")
	require.LessOrEqual(t, slices.Max(sound[1000:2000]), byte(129))
	require.Greater(t, slices.Max(sound[2200:2400]), byte(133))
}

// hangingFFmpeg puts first on the PATH an ffmpeg that starts a child, says so and
// waits. Both hold its output open, so a run returns only once both have gone.
func hangingFFmpeg(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "ffmpeg"), []byte("#!/bin/sh\nsleep 900 &\necho started\nwait\n"), 0o700))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestFFmpegIsStopped(t *testing.T) {
	hangingFFmpeg(t)
	t.Run("when it hangs", func(t *testing.T) {
		err := ffmpeg{out: io.Discard, patience: 200 * time.Millisecond}.run(t.Context())
		require.ErrorContains(t, err, "wrote nothing for 200ms")
	})
	t.Run("when cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		out := writerFunc(func(data []byte) (int, error) { cancel(); return len(data), nil })
		require.ErrorIs(t, ffmpeg{out: out, patience: time.Hour}.run(ctx), context.Canceled)
	})
	t.Run("when the disk is full", func(t *testing.T) {
		full := errors.New("no space left")
		out := writerFunc(func([]byte) (int, error) { return 0, full })
		require.ErrorIs(t, ffmpeg{out: out, patience: time.Hour}.run(t.Context()), full)
	})
}

func TestFFmpegFailuresNameTheCause(t *testing.T) {
	command := ffmpeg{args: strings.Fields("-nonsense 1"), out: io.Discard, patience: time.Hour}
	require.ErrorContains(t, command.run(t.Context()), "nonsense")
	t.Setenv("PATH", t.TempDir())
	require.ErrorContains(t, command.run(t.Context()), "install ffmpeg")
}
