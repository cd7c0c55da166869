package eval_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/eval"
	"egolens/shared/feature"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// day returns a run over episodes of ten photos, half a minute apart, in which
// each episode is a group. A photo looks like what look says, under noise.
func day(t *testing.T, episodes []string, s timeline.Smoothing, look func(photo int, label string) string) eval.Run {
	t.Helper()
	recipe := recipes.FastPhotos()
	recipe.Smoothing = s
	trainer, err := train.New(recipe)
	require.NoError(t, err)
	run := eval.Run{Trainer: trainer}
	noise := rand.New(rand.NewPCG(1, 2))
	for photo := range 10 * len(episodes) {
		item := eval.Item{Label: episodes[photo/10], Group: fmt.Sprint(photo / 10), Recording: "day", Time: 30 * float64(photo)}
		pattern := rand.New(rand.NewPCG(uint64(look(photo, item.Label)[0]), 0))
		vector := make([]float32, recipe.Spec.Len())
		for i := range vector {
			vector[i] = pattern.Float32() + noise.Float32()
		}
		item.ID, err = trainer.Add(train.Example{Label: item.Label, Group: item.Group, Samples: []feature.Sample{{Time: item.Time, Vector: vector}}})
		require.NoError(t, err)
		run.Items = append(run.Items, item)
	}
	return run
}

func byEpisode(run eval.Run) []eval.Fold { return eval.InCommands.ByGroup(run.Labels(), run.Groups()) }

func asLabelled(_ int, label string) string { return label }

func score(t *testing.T, run eval.Run) eval.Report {
	t.Helper()
	outcomes, err := run.HeldOut(t.Context(), byEpisode(run))
	require.NoError(t, err)
	return eval.Score(outcomes)
}

func TestSmoothingMendsALoneMistakeWithinARecordingOnly(t *testing.T) {
	episodes := []string{"a", "b", "a", "b", "a", "b"}
	look := func(photo int, label string) string {
		if photo%20 == 5 {
			return "b"
		}
		return label
	}
	run := day(t, episodes, timeline.Smoothing{}, look)
	alone := score(t, run)
	require.Equal(t, 57, alone.Correct)
	run.Workers = 3
	require.Equal(t, alone, score(t, run))
	run = day(t, episodes, timeline.Smoothing{Penalty: 6, Gap: 60}, look)
	require.Equal(t, 60, score(t, run).Correct)
	run.Items[5].Recording = ""
	require.Equal(t, 59, score(t, run).Correct)
}

func TestAnActivityOfOneGroupIsScoredAndMissed(t *testing.T) {
	report := score(t, day(t, []string{"a", "b", "a"}, timeline.Smoothing{}, asLabelled))
	require.Equal(t, [][]int{{20, 0}, {10, 0}}, report.Confusion)
}

func TestOnlyTheFoldsExamplesAreScored(t *testing.T) {
	run := day(t, []string{"a", "b", "a", "b"}, timeline.Smoothing{}, asLabelled)
	folds := byEpisode(run)[3:]
	outcomes, err := run.HeldOut(t.Context(), folds)
	require.NoError(t, err)
	require.Len(t, outcomes, 10)
	require.Equal(t, 30, outcomes[0].Example)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = run.HeldOut(ctx, folds)
	require.ErrorIs(t, err, context.Canceled)
}
