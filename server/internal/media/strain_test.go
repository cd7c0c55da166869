package media

import (
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

// peakMegabytes is the most memory that this process has held, C's included.
func peakMegabytes(t *testing.T) float64 {
	var usage syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	if runtime.GOOS == "darwin" {
		return float64(usage.Maxrss) / (1 << 20)
	}
	return float64(usage.Maxrss) / (1 << 10)
}

// A frame left unfreed with each sample, or a decoder with each file, would add
// hundreds of megabytes.
func TestMemoryDoesNotGrow(t *testing.T) {
	testkit.Long(t)
	short, long := numbered(t, "short.mp4", "-vf scale=640:480 -g 50"), filepath.Join(t.TempDir(), "long.mp4")
	runFFmpeg(t, nil, "-stream_loop", "119", "-i", short, "-c", "copy", long)
	read := func(path string, most int) (count int) {
		for _, err := range Pairs(t.Context(), path, timeline.Sampling{Rate: 4, Motion: true}, side) {
			require.NoError(t, err)
			if count++; count == most {
				break
			}
		}
		return count
	}
	read(long, 200)
	before := peakMegabytes(t)
	require.Equal(t, 2400, read(long, -1))
	for range 200 {
		read(short, 2)
	}
	require.Less(t, peakMegabytes(t)-before, 50.0)
}

func TestDamagedVideosGiveSamplesOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"a.mp4", "a.mkv", "a.avi", "a.ts"} {
		path := numbered(t, name, "-t 2 -g 20")
		whole := load(t, path)
		for range 15 {
			damaged := append([]byte(nil), whole...)
			for range 1 + random.IntN(40) {
				damaged[random.IntN(len(damaged))] = byte(random.Uint32())
			}
			pairs, err := collect(t, save(t, path, damaged), everySecond)
			require.True(t, err != nil || len(pairs) > 0)
			for i, pair := range pairs {
				require.InDelta(t, i, pair.Time, 0)
			}
		}
	}
}
