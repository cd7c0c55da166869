package model

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

func TestModelRefusesAnotherSpec(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(2, 1, 2))
	require.NoError(t, m.CheckSpec(w.recipe.Spec))
	require.NoError(t, m.CheckSpec(w.recipe.PhotoSpec()))

	other := w.recipe.Spec
	other.Flow.Method = feature.DIS
	require.ErrorContains(t, m.CheckSpec(other), "farneback flow, not of dinov2-small mean, both, dis flow")
	_, err := m.Classify([]feature.Sample{{Vector: make([]float32, DefaultVideo().Spec.Len())}}, View{})
	require.ErrorContains(t, err, "not of the spec")
}

func TestAnotherSceneIsNoneOfTheseUnlessSensitivityForbids(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(3, 4, 12))
	known := w.clip(1, 9, 0, 8)
	w.scene++
	foreign := w.clip(1, 9, 0, 8)
	require.Equal(t, activityName(1), classify(t, m, known, View{}).Label())
	require.Empty(t, classify(t, m, foreign, View{}).Label())
	require.NotEmpty(t, classify(t, m, foreign, View{Sensitivity: 1}).Label())
	require.Less(t, classify(t, m, known, View{Sensitivity: -1}).Fit, classify(t, m, known, View{}).Fit)
}

func TestALongTakeIsRecognisedBesideShortOnes(t *testing.T) {
	w := newWorld(smallVideo())
	examples := append(w.examples(2, 2, 8), w.example(2, 0, 120))
	live := trained(t, w.recipe, examples).Live()
	for activity := range 3 {
		var label string
		for _, sample := range w.clip(activity, 5, 0, 8) {
			moment, err := live.Add(sample, View{})
			require.NoError(t, err)
			label = moment.Label()
		}
		require.Equal(t, activityName(activity), label)
	}
}

// spliced returns samples with one clip's appearance and another's motion.
func spliced(r Recipe, looks, moves []feature.Sample) []feature.Sample {
	samples, n := slices.Clone(looks), r.Spec.StreamLen()
	for i := range samples {
		samples[i].Vector = slices.Concat(looks[i].Vector[:n], moves[i].Vector[n:])
	}
	return samples
}

func photosOf(r Recipe, clip []feature.Sample) []feature.Sample {
	for i := range clip {
		clip[i] = feature.Sample{Time: 30 * float64(i), Vector: clip[i].Vector[:r.Spec.StreamLen()]}
	}
	return clip
}

func TestAViewReadsItsOwnStreamAlone(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(3, 4, 12))
	clip := spliced(w.recipe, w.clip(0, 9, 0, 8), w.clip(2, 9, 0, 8))
	require.Equal(t, activityName(0), classify(t, m, clip, View{Streams: feature.Appearance}).Label())
	require.Equal(t, activityName(2), classify(t, m, clip, View{Streams: feature.Motion}).Label())
}

func TestPhotosAndVideoTeachEachOther(t *testing.T) {
	w := newWorld(smallVideo())
	examples := w.examples(3, 4, 12)
	for i := 2; i < len(examples); i += 3 {
		examples[i].Samples = photosOf(w.recipe, examples[i].Samples[:3])
	}
	m := trained(t, w.recipe, examples)
	for activity := range 3 {
		require.Equal(t, activityName(activity), classify(t, m, w.clip(activity, 9, 0, 12), View{}).Label())
		photo := photosOf(w.recipe, w.clip(activity, 9, 0, 1))
		require.Equal(t, activityName(activity), classify(t, m, photo, View{Streams: feature.Motion}).Label())
	}
}

func TestRecipes(t *testing.T) {
	for _, name := range []string{"default", "mmsp-tpmm", "fc6-forest"} {
		for _, photos := range []bool{false, true} {
			r, err := FindRecipe(name, photos)
			require.NoError(t, err)
			require.NoError(t, r.Validate())
			require.Equal(t, name, r.Name)
		}
	}
	_, err := FindRecipe("best", false)
	require.ErrorContains(t, err, `unknown recipe "best"`)

	for message, change := range map[string]func(*Recipe){
		"rate of 11":         func(r *Recipe) { r.Rate = 11 },
		"have no motion":     func(r *Recipe) { r.Rate = 0 },
		"window of -1":       func(r *Recipe) { r.Window = -1 },
		"unknown pooling":    func(r *Recipe) { r.Pooling = "" },
		"unknown scaling":    func(r *Recipe) { r.Scaling = "" },
		"unknown classifier": func(r *Recipe) { r.Classifier = "" },
		"C of -1":            func(r *Recipe) { r.C = -1 },
		"motion weight of 1": func(r *Recipe) { r.MotionWeight = 1 },
		"unknown forest":     func(r *Recipe) { r.Inputs = "fc8" },
		"fine-tuning needs":  func(r *Recipe) { r.Classifier, r.FineTune = Network, true },
		"smoothing":          func(r *Recipe) { r.Smoothing.Gap = -1 },
	} {
		require.ErrorContains(t, with(DefaultVideo(), change).Validate(), message)
	}
}

// The video paper's row: TPMM of each stream, joined and scaled to unit length.
func TestThePapersRow(t *testing.T) {
	r := with(mmspTPMM(), func(r *Recipe) { r.Spec = smallVideo().Spec })
	n := r.Spec.StreamLen()
	first, second := make([]float32, 2*n), make([]float32, 2*n)
	first[0], second[0], second[n] = 3, 4, 2
	row := r.row([]feature.Sample{{Vector: first}, {Time: 1, Vector: second}})
	const length = 7 // √(4² + 3² + 4² + 2² + 0² + 2²)
	for s, want := range [][]float32{{4, 3, 4}, {2, 0, 2}} {
		for part, value := range want {
			require.InDelta(t, value/length, row.vectors[s][part*n], 1e-6)
		}
	}
}
