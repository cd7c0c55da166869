package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/report"
	"egolens/shared/testkit"
)

// These are the runs of docs/results.md. Each bound lies somewhat below
// the score there, since processors round differently.
func TestResults(t *testing.T) {
	testkit.Long(t)
	workspace(t)
	for _, run := range []struct {
		table, flags string
		least        float64
	}{
		{"weizmann/clips.csv", "--by person --recipe mmsp-tpmm", 0.86},
		{"weizmann/clips.csv", "--by person", 0.97},
		{"gtea/segments.csv", "--by path --recipe mmsp-tpmm", 0.45},
		{"gtea/segments.csv", "--by path", 0.76},
		{"egtea/photos.csv", "--by person --recipe fc6-forest --no-fine-tune", 0.65},
		{"egtea/photos.csv", "--by person --recipe fc6-forest", 0.65},
		{"egtea/photos.csv", "--by person --backbone efficientnet-b0 --scaling root", 0.76},
		{"egtea/photos.csv", "--by person", 0.81},
		{"edub-day/activities.csv", "--by episode --recipe fc6-forest --no-fine-tune", 0.75},
		{"edub-day/activities.csv", "--by episode --recipe fc6-forest", 0.75},
		{"edub-day/activities.csv", "--by episode --backbone efficientnet-b0 --scaling root", 0.92},
		{"edub-day/activities.csv", "--by episode", 0.90},
	} {
		t.Run(run.table+" "+run.flags, func(t *testing.T) {
			got := runJSON[report.Evaluation](t, append([]string{"evaluate", testkit.Footage(t, run.table)}, strings.Fields(run.flags)...)...)
			t.Logf("%d of %d, %.1f%%", got.Correct, got.Examples, 100*got.Accuracy)
			require.GreaterOrEqual(t, got.Accuracy, run.least)
		})
	}
}

func TestFineTuningOnShuffledLabelsScoresChance(t *testing.T) {
	testkit.Long(t)
	got := runJSON[report.Evaluation](t, "evaluate", drawnDay(t, workspace(t)), "--recipe=fc6-forest", "--by=episode", "--folds=4", "--shuffle-labels")
	require.Less(t, got.Accuracy, chanceOfTheDay)
}
