package model_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/recipes"
)

func TestModelRefusesAnotherSpec(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(2, 1, 2))
	require.NoError(t, m.CheckSpec(w.recipe.Spec))
	require.NoError(t, m.CheckSpec(w.recipe.PhotoSpec()))

	other := w.recipe.Spec
	other.Flow.Method = feature.DIS
	require.ErrorContains(t, m.CheckSpec(other), "a second, not of dinov2-small mean, both, dis flow")
	_, err := m.Classify([]feature.Sample{{Vector: make([]float32, recipes.DefaultVideo().Spec.Len())}}, model.View{})
	require.ErrorContains(t, err, "not of the spec")
}

func TestAnotherSceneIsNoneOfTheseUnlessSensitivityForbids(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(3, 4, 12))
	known := w.clip(1, 9, 0, 8)
	w.scene++
	foreign := w.clip(1, 9, 0, 8)
	require.Equal(t, activityName(1), classify(t, m, known, model.View{}).Label())
	require.Empty(t, classify(t, m, foreign, model.View{}).Label())
	require.NotEmpty(t, classify(t, m, foreign, model.View{Sensitivity: 1}).Label())
	require.Less(t, classify(t, m, known, model.View{Sensitivity: -1}).Fit, classify(t, m, known, model.View{}).Fit)
}

func TestALongTakeIsRecognisedBesideShortOnes(t *testing.T) {
	w := newWorld(smallVideo())
	examples := append(w.examples(2, 2, 8), w.example(2, 0, 120))
	live := trained(t, w.recipe, examples).Live()
	for activity := range 3 {
		var label string
		for _, sample := range w.clip(activity, 5, 0, 8) {
			answer, err := live.Add(sample, model.View{})
			require.NoError(t, err)
			label = answer.Label()
		}
		require.Equal(t, activityName(activity), label)
	}
}

// spliced returns samples with one clip's appearance and another's motion.
func spliced(r recipes.Recipe, looks, moves []feature.Sample) []feature.Sample {
	samples, n := slices.Clone(looks), r.PhotoSpec().Len()
	for i := range samples {
		samples[i].Vector = slices.Concat(looks[i].Vector[:n], moves[i].Vector[n:])
	}
	return samples
}

func photosOf(r recipes.Recipe, clip []feature.Sample) []feature.Sample {
	for i := range clip {
		clip[i] = feature.Sample{Time: 30 * float64(i), Vector: clip[i].Vector[:r.PhotoSpec().Len()]}
	}
	return clip
}

func TestAViewReadsItsOwnStreamAlone(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(3, 4, 12))
	clip := spliced(w.recipe, w.clip(0, 9, 0, 8), w.clip(2, 9, 0, 8))
	require.Equal(t, activityName(0), classify(t, m, clip, model.View{Streams: feature.Appearance}).Label())
	require.Equal(t, activityName(2), classify(t, m, clip, model.View{Streams: feature.Motion}).Label())
}

func TestPhotosAndVideoTeachEachOther(t *testing.T) {
	w := newWorld(smallVideo())
	examples := w.examples(3, 4, 12)
	for i := 2; i < len(examples); i += 3 {
		examples[i].Samples = photosOf(w.recipe, examples[i].Samples[:3])
	}
	m := trained(t, w.recipe, examples)
	for activity := range 3 {
		require.Equal(t, activityName(activity), classify(t, m, w.clip(activity, 9, 0, 12), model.View{}).Label())
		photo := photosOf(w.recipe, w.clip(activity, 9, 0, 1))
		require.Equal(t, activityName(activity), classify(t, m, photo, model.View{Streams: feature.Motion}).Label())
	}
}
