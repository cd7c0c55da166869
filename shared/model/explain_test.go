package model_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/scoring"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

func TestSharesSumToTheScoreBehindTheAnswer(t *testing.T) {
	w := newWorld(recipes.DefaultVideo())
	m := trained(t, w.recipe, w.examples(3, 2, 2))
	window := w.clip(1, 9, 0, 8)
	for view, streams := range m.Views() {
		v, logOdds := model.View{Streams: streams}, 0.0
		top := classify(t, m, window, v).Top
		for i, sign := range []float64{1, -1} {
			e, err := m.Explain(window, top[i].Label, v)
			require.NoError(t, err)
			require.Len(t, e.Shares, streams.Count()*feature.RegionCount*3)
			var sum float64
			for _, share := range e.Shares {
				sum += share.Value
			}
			require.InDelta(t, e.Score, sum, 1e-9)
			logOdds += sign * sum * model.Windows(m).Classifiers[view].Sharpness
		}
		require.InDelta(t, math.Log(top[0].Confidence/top[1].Confidence), logOdds, 1e-6)
	}
	_, err := m.Explain(window, "juggling", model.View{})
	require.ErrorContains(t, err, `not taught "juggling"`)
}

func TestTheShareLiesWhereTheActivitiesDiffer(t *testing.T) {
	w := newWorld(recipes.DefaultVideo())
	plain, marked := w.clip(0, 0, 0, 2), w.clip(0, 0, 0, 2)
	copy(marked[0].Vector, plain[0].Vector)
	copy(marked[1].Vector, plain[1].Vector)
	const channels, topRight = 512, 3
	for i := range channels { // In the second sample: motion, means, top right.
		marked[1].Vector[w.recipe.PhotoSpec().Len()+topRight*channels+i] = 0
	}
	m := trained(t, w.recipe, []train.Example{{Label: "plain", Samples: plain}, {Label: "marked", Samples: marked}})
	e, err := m.Explain(marked, "marked", model.View{})
	require.NoError(t, err)
	var there float64
	for _, share := range e.Shares {
		if share == (scoring.Share{Stream: feature.Motion, Region: "top right", Part: "second half", Value: share.Value}) {
			there += share.Value
		}
	}
	require.Greater(t, there, 0.8*e.Score)
	require.Positive(t, e.Score)
}

func TestNearest(t *testing.T) {
	w := newWorld(smallVideo())
	examples := w.examples(2, 3, 16)
	trainer := trainerOf(t, w.recipe, examples)
	window := examples[3].Samples[4:12]

	nearest, found := trainer.Nearest(window, "", model.View{})
	require.True(t, found)
	require.Equal(t, train.Neighbour{ID: 3, Span: timeline.Span{Start: 1, End: 3}, Similarity: nearest.Similarity}, nearest)
	require.InDelta(t, 1, nearest.Similarity, 1e-4)

	nearest, _ = trainer.Nearest(window, activityName(0), model.View{})
	require.Equal(t, 2, nearest.ID, "the same person's take of the other activity")

	trainer.Remove(3)
	nearest, _ = trainer.Nearest(window, "", model.View{})
	require.NotEqual(t, 3, nearest.ID)
	_, found = trainer.Nearest(window, "juggling", model.View{})
	require.False(t, found)
}
