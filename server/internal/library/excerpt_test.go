package library

import (
	"context"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
)

// counting writes six seconds of video from ten o'clock, with a place in its metadata and a key
// frame each second. Its grey level is 40 in the first second, and 30 more in each of the next.
func counting(t *testing.T, extension string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "20260301_100000"+extension)
	args := strings.Fields(`-v error -f lavfi -i color=s=64x48:r=10:d=6,format=yuv420p,geq=40+30*floor(T):128:128 -f lavfi -i sine=d=6
		-c:v libx264 -g 10 -bf 0 -sc_threshold 0 -c:a aac -metadata location=+41.3851+002.1734/ -metadata title=Barcelona`)
	output, err := exec.CommandContext(t.Context(), "ffmpeg", append(args, path)...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return path
}

// countingSeconds is the time from one second of the counting video up to another.
func countingSeconds(first, end int64) diary.Span {
	ten := nine.UnixMilli() + diary.Hour
	return diary.Span{Start: ten + first*diary.Second, End: ten + end*diary.Second}
}

// saved saves a stretch of the owner's day, and has ffmpeg read the grey level of each frame.
func (f fixture) saved(span diary.Span) (levels []byte) {
	f.Helper()
	file, err := f.SaveExcerpt(f.Context(), Excerpt{ownersDay, span}, func(float64) {})
	require.NoError(f, err)
	defer file.Close()
	video, err := io.ReadAll(file)
	require.NoError(f, err)
	require.NotRegexp(f, `Barcelona|loci|41\.38`, string(video))
	path := filepath.Join(f.TempDir(), "saved.mp4")
	require.NoError(f, os.WriteFile(path, video, 0o600))
	pixels, err := exec.CommandContext(f.Context(), "ffmpeg", "-i", path, "-vf", "scale=2:2", "-f", "rawvideo", "-pix_fmt", "yuv420p", "-").Output()
	require.NoError(f, err)
	for frame := range slices.Chunk(pixels, 6) {
		levels = append(levels, frame[0])
	}
	return levels
}

// requireSeconds checks that some frames show these seconds of the counting video, each in full.
func requireSeconds(t *testing.T, levels []byte, seconds ...int) {
	t.Helper()
	require.Len(t, levels, 30*len(seconds))
	for i, level := range levels {
		require.InDelta(t, 40+30*seconds[i/30], level, 4, "frame %d", i)
	}
}

func TestASavedVideoHoldsOnlyWhatItsUserSees(t *testing.T) {
	for name, c := range map[string]struct {
		extension string
		inPlace   bool
	}{"a copy": {".mp4", false}, "an archive's file": {".mp4", true}, "a file without an index": {".mkv", false}} {
		t.Run(name, func(t *testing.T) {
			f, source := newFixture(t), counting(t, c.extension)
			f.add(ingest.Options{InPlace: c.inPlace}, source)
			requireSeconds(t, f.saved(countingSeconds(1, 3)), 1, 2)

			require.NoError(t, f.DeleteSpan(t.Context(), countingSeconds(2, 4), 0))
			requireSeconds(t, f.saved(countingSeconds(0, 6)), 0, 1, 4, 5)
			requireFault(t, fault.Invalid, failure(f.PreviewExcerpt(t.Context(), Excerpt{ownersDay, countingSeconds(2, 4)})))

			// What comes back after the day was shared is private.
			bo := f.guest("Bo")
			require.NoError(t, f.Share(t.Context(), date, "Bo", Pictures))
			f.add(ingest.Options{InPlace: c.inPlace, Again: true}, source)
			f.add(ingest.Options{}, card(t, nine, "aa"))
			requireSeconds(t, f.saved(countingSeconds(1, 5)), 1, 2, 3, 4)
			requireSeconds(t, bo.saved(diary.Always), 0, 1, 4, 5)
		})
	}
}

func TestSavingPhotos(t *testing.T) {
	f := withDay(t, "aaaa...bbb")
	ctx, whole := t.Context(), Excerpt{ownersDay, diary.Always}
	require.NoError(t, f.DeleteSpan(ctx, photos(1, 3), 0))
	plan, err := f.PreviewExcerpt(ctx, whole)
	require.NoError(t, err)
	require.Equal(t, ExcerptPlan{Name: "egolens-2026-03-01-090000.mp4", Photos: 8, Seconds: 2}, plan)
	var dark []bool
	for _, level := range f.saved(photos(0, 8)) {
		dark = append(dark, level < 20)
	}
	require.Equal(t, []bool{false, false, true, true, true, false}, dark)

	t.Run("cancelling leaves nothing", func(t *testing.T) {
		before := slices.Sorted(maps.Keys(f.onDisk()))
		cancelled, cancel := context.WithCancel(ctx)
		defer cancel()
		require.ErrorIs(t, failure(f.SaveExcerpt(cancelled, whole, func(float64) { cancel() })), context.Canceled)
		require.Equal(t, before, slices.Sorted(maps.Keys(f.onDisk())))
	})
	t.Run("a deletion meanwhile withholds the video", func(t *testing.T) {
		var deletion error
		erase := sync.OnceFunc(func() { deletion = f.DeleteSpan(ctx, photos(0, 1), 0) })
		require.ErrorContains(t, failure(f.SaveExcerpt(ctx, whole, func(float64) { erase() })), "changed while")
		require.NoError(t, deletion)
	})
	t.Run("a lost file is named without its folder", func(t *testing.T) {
		require.NoError(t, os.WriteFile(slices.Max(slices.Collect(maps.Keys(f.copies()))), []byte("damaged"), 0o600))
		err := failure(f.SaveExcerpt(ctx, whole, func(float64) {}))
		requireFault(t, fault.Unavailable, err)
		require.Regexp(t, `^20260301_090430.jpg cannot be read`, err.Error())
	})
}

func TestALongStretchIsRefused(t *testing.T) {
	f := newFixture(t)
	generate(f, []diary.Date{date}, 2401)
	err := failure(f.SaveExcerpt(t.Context(), Excerpt{ownersDay, diary.Always}, func(float64) {}))
	requireFault(t, fault.Invalid, err)
	require.ErrorContains(t, err, "2400 photos")
}
