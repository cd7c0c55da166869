package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/research/report"
	"egolens/shared/testkit"
)

// These are the runs of docs/results.md.
func TestAccuracyOfTheRecipes(t *testing.T) {
	testkit.Accuracy(t)
	workspace(t)
	video := []string{"", " --recipe mmsp-tpmm"}
	photos := []string{"", " --backbone efficientnet-b0+dinov2-small", " --backbone efficientnet-b0 --scaling root", " --recipe fc6-forest --no-fine-tune", " --recipe fc6-forest"}
	for set, recipes := range map[string][]string{
		"weizmann/clips.csv --by person":       video,
		"gtea/segments.csv --by path":          video,
		"egtea/photos.csv --by person":         photos,
		"edub-day/activities.csv --by episode": photos,
	} {
		for _, recipe := range recipes {
			t.Run(set+recipe, func(t *testing.T) { requireFloor(t, set+recipe) })
		}
	}
}

// requireFloor evaluates a set of real footage. The arguments start with its table.
func requireFloor(t *testing.T, arguments string) {
	args := strings.Fields(arguments)
	got := runJSON[report.Evaluation](t, append([]string{"evaluate", testkit.Footage(t, args[0])}, args[1:]...)...)
	testkit.Floor(t, arguments, float64(got.Correct)/float64(got.Examples))
}

func TestFineTuningOnShuffledLabelsScoresChance(t *testing.T) {
	testkit.Long(t)
	got := runJSON[report.Evaluation](t, "evaluate", drawnDay(t, workspace(t)), "--recipe=fc6-forest", "--by=episode", "--folds=4", "--shuffle-labels")
	require.Less(t, got.Accuracy, chanceOfTheDay)
}
