package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/research/report"
	"egolens/shared/practice"
	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

func TestWholeVideos(t *testing.T) {
	dir := workspace(t)
	rows := "path,label,start,end,take\n"
	for figure := range practice.Figure(3) {
		name := fmt.Sprintf("%d.mp4", figure)
		drawnClip(t, filepath.Join(dir, name), figure+1, 2, practice.Standing, practice.Jumping, practice.Standing, practice.Squatting)
		rows += fmt.Sprintf("%s,<b>jump,2,4,1\n%[1]s,squat,6,8,2\n", name)
	}
	table, page, file := filepath.Join(dir, "rows.csv"), filepath.Join(dir, "report.html"), filepath.Join(dir, "model.egolens")
	require.NoError(t, os.WriteFile(table, []byte(rows), 0o600))

	got := runJSON[report.Timeline](t, "evaluate", table, "--timeline", quick, "--html", page)
	require.Equal(t, "3 whole videos, held out by path in 3 folds", got.Split())
	require.Greater(t, got.Accuracy, 0.8)
	require.Greater(t, got.F1[50], 0.8)
	require.Equal(t, timeline.Stretch{Span: timeline.Span{Start: 2, End: 4}, Label: "<b>jump"}, got.Recordings[0].Truth[0])
	require.Contains(t, readText(t, page), "<span>&lt;b&gt;jump</span>")
	require.NotContains(t, readText(t, page), "ZgotmplZ")

	t.Run("classify gives the episodes that evaluate scored", func(t *testing.T) {
		others, _, _ := strings.Cut(rows, "2.mp4")
		require.NoError(t, os.WriteFile(filepath.Join(dir, "others.csv"), []byte(others), 0o600))
		mustRun(t, "train", filepath.Join(dir, "others.csv"), "--timeline", quick, "--out", file)
		scored := got.Recordings[2].Answer
		for _, episode := range runJSON[[]report.Answer](t, "classify", file, got.Recordings[2].Path)[0].Episodes {
			if episode.Label != nil {
				require.Equal(t, scored[0].Label, *episode.Label)
				require.InDelta(t, scored[0].Start, episode.Start, 0.05)
				scored = scored[1:]
			}
		}
		require.Empty(t, scored)
	})
	t.Run("a row that teaches nothing is named, and background is no activity", func(t *testing.T) {
		odd := filepath.Join(dir, "odd.csv")
		require.NoError(t, os.WriteFile(odd, []byte(rows+"0.mp4,blink,1,1.1,3\n1.mp4,Background,0,2,3\n"), 0o600))
		out, log, err := egolens(t, "train", odd, "--timeline", quick, "--out", file)
		require.NoError(t, err)
		require.Contains(t, log, "under other rows: blink at 1.0 s in 0.mp4")
		require.Contains(t, out, "examples of <b>jump, squat\n")
	})
	t.Run("faults name their cause", func(t *testing.T) {
		for args, want := range map[string]string{
			"--by random":             "holds out whole videos",
			"--by take":               "differ in take",
			"--shots 0":               "--shots 1 or more",
			"--smoothing 50":          "leave out the other settings",
			"--classifier forest":     "always trains an SVM",
			"--by take --only take=1": "nothing to train on",
		} {
			_, _, err := egolens(t, append([]string{"evaluate", table, "--timeline", quick}, strings.Fields(args)...)...)
			require.ErrorContains(t, err, want, args)
		}
		_, _, err := egolens(t, "train", drawnDay(t, dir), "--timeline", "--out", file)
		require.ErrorContains(t, err, "takes only videos")
	})
}

// These are the runs of docs/results.md on whole videos.
func TestAccuracyAlongTime(t *testing.T) {
	testkit.Accuracy(t)
	workspace(t)
	table := testkit.Footage(t, "gtea/segments.csv")
	whole := runJSON[report.Timeline](t, "evaluate", table, "--timeline")
	testkit.Floor(t, "whole videos: frames right", whole.Accuracy)
	testkit.Floor(t, "whole videos: F1@50", whole.F1[50])
	testkit.Floor(t, "whole videos, taught one: frames right", runJSON[report.Timeline](t, "evaluate", table, "--timeline", "--shots=1").Accuracy)
}
