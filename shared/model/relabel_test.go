package model_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
)

func TestRelabellingChangesNamesAndNoAnswer(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(4, 3, 8))
	for _, names := range [][4]string{
		{"d", "c", "b", "a"},
		{"sit", "", "run", "sit"},
		{"", "", "only", ""},
	} {
		byOld := map[string]string{}
		for a, name := range names {
			byOld[activityName(a)] = name
		}
		relabelled, err := model.Decode(t.Context(), bytes.NewReader(encoded(t, m.Relabel(func(old string) string { return byOld[old] }))), nil)
		require.NoError(t, err)
		require.IsIncreasing(t, relabelled.Activities)
		for a, name := range names {
			answer, err := relabelled.Classify(w.clip(a, 1, 0, 8), model.View{})
			require.NoError(t, err)
			require.Equal(t, name, answer.Label())
			var total float64
			for _, guess := range answer.Top {
				require.Contains(t, relabelled.Activities, guess.Label)
				total += guess.Confidence
			}
			require.InDelta(t, 1, total, 1e-9)
		}
	}
	require.Nil(t, m.Relabel(func(string) string { return "" }))
	require.Equal(t, activityName(0), m.Activities[0])
}

func TestAFileCarriesItsView(t *testing.T) {
	w := newWorld(smallVideo())
	m, view := trained(t, w.recipe, w.examples(2, 2, 8)), model.View{Streams: feature.Motion, Sensitivity: -0.5}
	opened, err := model.Decode(t.Context(), bytes.NewReader(encoded(t, m.Viewed(view))), nil)
	require.NoError(t, err)
	require.Equal(t, view, opened.View)
	require.Zero(t, m.Viewed(model.View{Streams: feature.Both}).View)
}
