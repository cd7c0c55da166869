package drawn_test

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media"
	"egolens/server/internal/media/drawn"
	"egolens/shared/feature"
	"egolens/shared/practice"
	"egolens/shared/timeline"
)

const side = 224

// requireShows compares a decoded picture with the moment drawn afresh.
func requireShows(t *testing.T, picture feature.Picture, figure practice.Figure, activity practice.Activity, time float64) {
	t.Helper()
	want := image.NewRGBA(image.Rect(0, 0, side, side))
	figure.Draw(want, activity, time)
	wrong := 0
	for i := range side * side {
		if difference := int(picture[3*i+1]) - int(want.Pix[4*i+1]); max(difference, -difference) > 40 {
			wrong++
		}
	}
	require.Less(t, wrong, 20)
}

func TestVideoShowsEachActivityInTurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "clip.mp4")
	activities := []practice.Activity{practice.Jumping, practice.Stretching}
	clip := drawn.Clip{Figure: 3, Activities: activities, Seconds: 1, Start: 5, Size: image.Pt(side, side)}
	require.NoError(t, drawn.Video(t.Context(), path, clip))

	count := 0
	for pair, err := range media.Pairs(t.Context(), path, timeline.Sampling{Rate: 3}, side) {
		require.NoError(t, err)
		requireShows(t, pair.First, 3, activities[count/3], 5+pair.Time)
		count++
	}
	require.Equal(t, 6, count)
}

func TestDataset(t *testing.T) {
	folder := t.TempDir()
	table, err := drawn.Dataset(t.Context(), folder, 2, []practice.Activity{practice.Jumping}, 0.4)
	require.NoError(t, err)
	text, err := os.ReadFile(table)
	require.NoError(t, err)
	require.Equal(t, `path,label,person
jumping jacks/figure-1.mp4,jumping jacks,figure-1
jumping jacks/figure-2.mp4,jumping jacks,figure-2
`, string(text))

	info, err := media.Probe(t.Context(), filepath.Join(folder, "jumping jacks", "figure-2.mp4"))
	require.NoError(t, err)
	require.InDelta(t, 0.4, info.Duration, 0.001)
	require.Equal(t, media.Info{Timing: info.Timing, Duration: info.Duration, Width: 320, Height: 240, Playable: true}, info)
}

func TestCancellingLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	folder := t.TempDir()
	err := drawn.Video(ctx, filepath.Join(folder, "clip.mp4"), drawn.Clip{Activities: practice.Activities, Seconds: 1})
	require.ErrorIs(t, err, context.Canceled)
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.Empty(t, left)
}
