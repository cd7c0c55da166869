package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/testkit"
)

// drawPattern writes a photo of a red circle on white or of a chessboard, moved by some pixels.
func drawPattern(t *testing.T, path string, circle bool, shift int) {
	t.Helper()
	const side = 320
	photo := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side+shift, i/side
		var colour color.Color = color.White
		if circle && math.Hypot(float64(x-side/2), float64(y-side/2)) < 100 {
			colour = color.RGBA{220, 0, 0, 255}
		} else if !circle && (x/40+y/40)%2 == 0 {
			colour = color.Black
		}
		photo.Set(i%side, y, colour)
	}
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.Create(path)
	require.NoError(t, err)
	require.NoError(t, jpeg.Encode(file, photo, nil))
	require.NoError(t, file.Close())
}

func searchJSON(t *testing.T, args ...string) (hits []searchHit, log string) {
	t.Helper()
	out, log, err := egolens(t, append([]string{"search", "--json"}, args...)...)
	require.NoError(t, err, log)
	require.NoError(t, json.Unmarshal([]byte(out), &hits))
	return hits, log
}

func TestSearch(t *testing.T) {
	card, data := t.TempDir(), "--data="+t.TempDir()
	for i := range 6 {
		drawPattern(t, filepath.Join(card, fmt.Sprintf("20260301_090%d00.jpg", i)), i < 3, 4*i)
	}
	mustRun(t, "import", card, data, "--zone=Europe/Madrid")

	hits, _ := searchJSON(t, "a", "chessboard", "pattern", data)
	require.Equal(t, []any{"2026-03-01T09:03:00+01:00", "2026-03-01T09:06:00+01:00"}, []any{hits[0].Start, hits[0].End})
	require.Regexp(t, `_090[345]00\.jpg$`, hits[0].Path)
	require.Equal(t, card, filepath.Dir(hits[0].Path))
	require.Greater(t, hits[0].Score, 0.5)
	require.Regexp(t, `^[01]\.\d\d +2026-03-01  09:01:00 to 09:03:00 .*jpg\n`, mustRun(t, "search", "un círculo rojo", "--after=09:01", data))

	hits, log := searchJSON(t, "feeding a giraffe at the zoo", data)
	require.Contains(t, log, "Nothing matches well")
	require.Less(t, hits[0].Score, 0.5)

	hits, _ = searchJSON(t, "--after=09:05", data, "--weights", t.TempDir())
	require.Len(t, hits, 1, "filters alone need no weights")
	require.Equal(t, "[]\n", mustRun(t, "search", "--favourites", "--json", data))

	for words, cause := range map[string]string{" ": "the search is empty", strings.Repeat("x", 10_000): "characters"} {
		_, _, err := egolens(t, "search", words, data)
		require.ErrorContains(t, err, cause)
	}
}

// The queries say what each activity means. They were written before any was tried, and must not be tuned.
func TestAccuracyOfSearch(t *testing.T) {
	testkit.Accuracy(t)
	stills, data := testkit.Footage(t, "egtea"), "--data="+t.TempDir()
	_, log, err := egolens(t, "import", stills, data, "--date=2026-03-01")
	require.Equal(t, exitSkipped, statusOf(err), "only the table is no footage: %s", log)
	queries := map[string]string{
		"cut":          "cutting food with a knife on a chopping board",
		"inspect_read": "reading a recipe on a sheet of paper",
		"mix":          "stirring food in a bowl with a fork or a spoon",
		"move_around":  "moving food around in a frying pan with a spatula",
		"open":         "opening the fridge or a cupboard or a drawer",
		"operate":      "turning the knobs of the stove or pressing the buttons of a microwave",
		"pour":         "pouring from a bottle or a jar",
		"wash":         "washing up at the sink",
	}
	const first = 10
	right := 0
	for activity, words := range queries {
		hits, _ := searchJSON(t, words, data, fmt.Sprint("--limit=", first))
		before := right
		for _, hit := range hits {
			if filepath.Base(filepath.Dir(hit.Path)) == activity {
				right++
			}
		}
		t.Logf("%s: %d of %d", activity, right-before, first)
	}
	testkit.Floor(t, "search on egtea: right among the first ten", float64(right)/float64(first*len(queries)))
}
