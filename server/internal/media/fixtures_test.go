package media

import (
	"bytes"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// side is that of the pictures that the tests ask for.
const side = 224

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// The numbered video has 150 frames at 30 a second. Along its top, each shows its
// own number in eight stripes; below them a texture drifts, so that a frame built
// on the wrong one comes out different.
const (
	numberedFrames = 150
	numberedRate   = 30
)

var numberedSize = image.Pt(128, 96)

var numberedPixels = sync.OnceValue(func() []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var texture [64][64]byte
	for i := range 64 * 64 {
		texture[i/64][i%64] = byte(96 + random.IntN(64))
	}
	var pixels []byte
	for number := range numberedFrames {
		for i := range numberedSize.X * numberedSize.Y {
			x, y := i%numberedSize.X, i/numberedSize.X
			level := texture[(y+number/2)/4%64][(x+number)/4%64]
			if y < 16 {
				level = byte(number >> (x / 16) & 1 * 255)
			}
			pixels = append(pixels, level)
		}
	}
	return pixels
})

// numberOf reads a frame's number, which only an upright frame shows.
func numberOf(picture feature.Picture) (number int) {
	for bit := range 8 {
		if picture[3*(side/12*side+(2*bit+1)*side/16)] > 127 {
			number |= 1 << bit
		}
	}
	return number
}

// numbered encodes the numbered video with ffmpeg's options for the output.
func numbered(t testing.TB, name, options string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	input := "-f rawvideo -pix_fmt gray -video_size 128x96 -framerate 30 -i pipe:0 "
	if !strings.Contains(options, "-pix_fmt") {
		options += " -pix_fmt yuv420p"
	}
	runFFmpeg(t, numberedPixels(), append(strings.Fields(input+options), "file:"+path)...)
	return path
}

// runFFmpeg returns the command's output. It skips a test that needs an encoder
// which this build lacks.
func runFFmpeg(t testing.TB, in []byte, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "ffmpeg", append([]string{"-nostdin", "-v", "error"}, args...)...)
	command.Stdin, command.Stderr = bytes.NewReader(in), &complaints
	out, err := command.Output()
	if strings.Contains(complaints.String(), "Unknown encoder") {
		t.Skip(complaints.String())
	}
	require.NoError(t, err, complaints.String())
	return out
}

func save(t testing.TB, path string, data []byte) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func load(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

// collect returns the pairs before the first error, and that error.
func collect(t testing.TB, path string, sampling timeline.Sampling) (pairs []Pair, err error) {
	for pair, err := range Pairs(t.Context(), path, sampling, side) {
		if err != nil {
			return pairs, err
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}

// numbers returns the frame numbers of each pair; the second is -1 without motion.
func numbers(t testing.TB, path string, sampling timeline.Sampling) (found [][2]int) {
	t.Helper()
	pairs, err := collect(t, path, sampling)
	require.NoError(t, err)
	for _, pair := range pairs {
		second := -1
		if pair.Second != nil {
			second = numberOf(pair.Second)
		}
		found = append(found, [2]int{numberOf(pair.First), second})
	}
	return found
}

// meanDifference is the mean difference between two pictures' bytes.
func meanDifference(t testing.TB, a, b []byte) float64 {
	t.Helper()
	require.Len(t, b, len(a))
	sum := 0
	for i := range a {
		sum += max(int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return float64(sum) / float64(len(a))
}
