package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/server/internal/research/report"
	"egolens/shared/practice"
)

func TestTrainThenClassifyVideo(t *testing.T) {
	dir := workspace(t)
	trained := filepath.Join(dir, "models", "moves.egolens")
	require.Contains(t, mustRun(t, "train", drawnTable(t, dir), "--out", trained, quick), "12 examples of jumping jacks, squatting, waving")
	one := drawnClip(t, filepath.Join(dir, "one.mp4"), 5, 3, practice.Jumping)
	two := drawnClip(t, filepath.Join(dir, "two.mp4"), 5, 8, practice.Squatting, practice.Jumping)

	answers := runJSON[[]report.Answer](t, "classify", trained, one, two, "--sensitivity=1")
	require.Equal(t, one, answers[0].Path)
	require.Equal(t, new("jumping jacks"), answers[0].Label)
	require.Len(t, answers[0].Top, 3)
	episodes := answers[1].Episodes
	require.Len(t, episodes, 2)
	require.Equal(t, []*string{new("squatting"), new("jumping jacks")}, []*string{episodes[0].Label, episodes[1].Label})
	require.InDeltaSlice(t, []any{0, 8, 8, 16}, []any{episodes[0].Start, episodes[0].End, episodes[1].Start, episodes[1].End}, 1)
	require.Regexp(t, `one.mp4 +jumping jacks +\d+\.\d%\n.*two.mp4 +2 episodes\n  0:00.0 to 0:0\d.\d +squatting`,
		mustRun(t, "classify", trained, one, two, "--sensitivity=1"))

	for want, args := range map[string][]string{
		"name a model that": {filepath.Join(dir, "gone.egolens"), one},
		one + ": ":          {one, one},
		"gone.mp4: ":        {trained, filepath.Join(dir, "gone.mp4")},
		"use -1 to 1":       {trained, one, "--sensitivity=2"},
	} {
		out, _, err := egolens(t, append([]string{"classify"}, args...)...)
		require.ErrorContains(t, err, want)
		require.Empty(t, out)
	}
}

func TestTrainThenClassifyADayOfPhotos(t *testing.T) {
	dir := workspace(t)
	trained, day := filepath.Join(dir, "places.egolens"), filepath.Join(dir, "day")
	mustRun(t, "train", drawnDay(t, dir), "--out", trained, quick)
	require.NoError(t, drawn.Photo(filepath.Join(day, "elsewhere.jpg"), 9, practice.Waving, 0))

	episodes := runJSON[[]report.Answer](t, "classify", trained, day)[0].Episodes
	require.Len(t, episodes, 13)
	require.Equal(t, []any{"08:04:00", "08:07:30", new("place 2")}, []any{episodes[1].Start, episodes[1].End, episodes[1].Label})
	require.Len(t, episodes[1].Photos, 8)
	require.Equal(t, []string{filepath.Join(day, "elsewhere.jpg")}, episodes[12].Photos)
	require.Nil(t, episodes[12].Start)

	// Its table of episodes is a dataset again.
	table := filepath.Join(dir, "answers.csv")
	require.NoError(t, os.WriteFile(table, []byte(mustRun(t, "classify", trained, day, "--csv", "--sensitivity=1")), 0o600))
	require.Contains(t, mustRun(t, "train", table, "--out", trained, quick), "97 examples")
}

func TestFailedTrainingKeepsTheOldModel(t *testing.T) {
	dir := workspace(t)
	for name, text := range map[string]string{"a/1.mp4": "broken", "b/1.mp4": "broken", "old.egolens": "old"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	_, _, err := egolens(t, "train", dir, "--out", filepath.Join(dir, "old.egolens"))
	require.ErrorContains(t, err, "a/1.mp4")
	_, _, err = egolens(t, "train", dir, "--out", filepath.Join(dir, "b/1.mp4"))
	require.ErrorContains(t, err, "not a file that egolens may replace")
	require.Equal(t, "old", readText(t, filepath.Join(dir, "old.egolens")))
	require.Len(t, filesIn(t, dir), 3)
}
