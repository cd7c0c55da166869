package model_test

import (
	"bytes"
	"context"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/fcforest"
	"egolens/shared/model/train"
	"egolens/shared/pool"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

func with(r recipes.Recipe, change func(*recipes.Recipe)) recipes.Recipe {
	change(&r)
	return r
}

func classify(tb testing.TB, m *model.Model, clip []feature.Sample, v model.View) timeline.Answer {
	tb.Helper()
	answer, err := m.Classify(clip, v)
	require.NoError(tb, err)
	return answer
}

func requireSameAnswer(tb testing.TB, want, got timeline.Answer, tolerance float64) {
	tb.Helper()
	require.Equal(tb, want.Top[0].Label, got.Top[0].Label)
	require.InDelta(tb, want.Top[0].Confidence, got.Top[0].Confidence, tolerance)
	require.InDelta(tb, want.Fit, got.Fit, tolerance)
}

func encoded(tb testing.TB, m *model.Model) []byte {
	tb.Helper()
	var file bytes.Buffer
	require.NoError(tb, m.Encode(&file))
	return file.Bytes()
}

func TestEveryRecipeLearnsAndAnswersAlikeHeldOutTrainedAndDecoded(t *testing.T) {
	video, photos := smallVideo(), smallPhotos()
	for name, r := range map[string]recipes.Recipe{
		"default video":  video,
		"default photos": photos,
		"paper":          with(mmspTPMM(), func(r *recipes.Recipe) { r.Spec = video.Spec }),
		"whole clips":    with(video, func(r *recipes.Recipe) { r.Window = 0 }),
		"motion":         with(video, func(r *recipes.Recipe) { r.Spec = r.Spec.Only(feature.Motion) }),
		"appearance":     with(video, func(r *recipes.Recipe) { r.Spec = r.PhotoSpec() }),
		"series":         with(video, func(r *recipes.Recipe) { r.Pooling = pool.Series }),
		"adaptive":       with(video, func(r *recipes.Recipe) { r.Pooling, r.Scaling = pool.Adaptive, recipes.Unscaled }),
		"video forest":   with(video, func(r *recipes.Recipe) { r.Classifier = recipes.Forest }),
		"photo forest":   with(photos, func(r *recipes.Recipe) { r.Classifier = recipes.Forest }),
		"network":        with(photos, func(r *recipes.Recipe) { r.Classifier = recipes.Network }),
		"fc6+prob":       with(photos, func(r *recipes.Recipe) { r.Classifier, r.Inputs = recipes.Forest, recipes.FC6Prob }),
	} {
		t.Run(name, func(t *testing.T) {
			examples := newWorld(r).examples(3, 5, 12)
			all, part := trainerOf(t, r, examples), trainerOf(t, r, examples[:12])
			all.Tuner, part.Tuner = meanTuner{}, meanTuner{}
			heldOut, err := all.HoldOut(t.Context(), ids(0, 12), ids(12, 15))
			require.NoError(t, err)
			m, err := part.Train(t.Context())
			require.NoError(t, err)
			decoded, err := model.Decode(t.Context(), bytes.NewReader(encoded(t, m)), meanTuner{})
			require.NoError(t, err)

			for i, e := range examples[12:] {
				answer := classify(t, m, e.Samples, model.View{})
				require.Equal(t, e.Label, answer.Label())
				requireSameAnswer(t, answer, heldOut[i], 0.005)
				require.Equal(t, answer, classify(t, decoded, e.Samples, model.View{}))
			}
		})
	}
}

func TestHeldOutLabelsChangeNothing(t *testing.T) {
	w := newWorld(smallVideo())
	w.signal = 0.1
	trainer := trainerOf(t, w.recipe, w.examples(3, 5, 12))
	before, err := trainer.HoldOut(t.Context(), ids(0, 12), []int{12})
	require.NoError(t, err)

	trainer.Relabel(12, "something else", "person 0")
	trainer.Remove(13)
	w.scene++
	_, err = trainer.Add(w.example(1, 9, 40))
	require.NoError(t, err)
	after, err := trainer.HoldOut(t.Context(), ids(0, 12), []int{12})
	require.NoError(t, err)
	require.Equal(t, before, after)
}

func TestChangesGiveTheModelOfAFreshStart(t *testing.T) {
	w := newWorld(smallVideo())
	examples := w.examples(3, 4, 14)
	trainer := trainerOf(t, w.recipe, examples[:8])
	_, err := trainer.Train(t.Context())
	require.NoError(t, err)

	for _, e := range examples[8:] {
		_, err := trainer.Add(e)
		require.NoError(t, err)
	}
	trainer.Remove(2)
	trainer.Remove(9)
	trainer.Relabel(4, "renamed", "someone")
	m, err := trainer.Train(t.Context())
	require.NoError(t, err)

	examples[4].Label, examples[4].Group = "renamed", "someone"
	fresh := trained(t, w.recipe, slices.Concat(examples[:2], examples[3:9], examples[10:]))
	require.True(t, bytes.Equal(encoded(t, fresh), encoded(t, m)))
}

func TestPrimalRouteAgreesWithTheGramMatrix(t *testing.T) {
	for _, r := range []recipes.Recipe{smallPhotos(), with(smallVideo(), func(r *recipes.Recipe) { r.Pooling = pool.Mean })} {
		w := newWorld(r)
		w.signal = 0.2
		examples := w.examples(3, 21, 1)
		examples[0].Samples[0].Vector = examples[0].Samples[0].Vector[:r.PhotoSpec().Len()] // a photo
		trainer := trainerOf(t, r, examples)
		dual, err := trainer.HoldOut(t.Context(), ids(0, 60), ids(60, 63))
		require.NoError(t, err)

		for range r.Spec.Len() { // More rows than dimensions, though none is trained on.
			_, err := trainer.Add(examples[1])
			require.NoError(t, err)
		}
		primal, err := trainer.HoldOut(t.Context(), ids(0, 60), ids(60, 63))
		require.NoError(t, err)
		for i := range dual {
			requireSameAnswer(t, dual[i], primal[i], 0.005)
		}
	}
}

func TestConfidenceIsTheShareThatIsRight(t *testing.T) {
	w := newWorld(smallPhotos())
	w.signal = 0.05
	examples := w.examples(4, 90, 1)
	answers, err := trainerOf(t, w.recipe, examples).HoldOut(t.Context(), ids(0, 160), ids(160, 360))
	require.NoError(t, err)
	var right, confidence float64
	for i, answer := range answers {
		confidence += answer.Top[0].Confidence / 200
		if answer.Top[0].Label == examples[160+i].Label {
			right += 1.0 / 200
		}
	}
	require.InDelta(t, 0.7, right, 0.25, "the task is neither hopeless nor easy")
	require.InDelta(t, right, confidence, 0.1)
}

func TestCrossValidationFavoursTheStreamThatTells(t *testing.T) {
	for telling, want := range []float64{0.35, 0.85} { // the lowest and highest weights that are tried
		w := newWorld(smallVideo())
		w.signal = 0.1
		examples, n := w.examples(3, 12, 4), w.recipe.PhotoSpec().Len()
		for _, e := range examples {
			for i, other := range w.clip(0, w.rng.Int(), 0, 4) {
				copy(e.Samples[i].Vector[(1-telling)*n:][:n], other.Vector)
			}
		}
		require.InDelta(t, want, trained(t, w.recipe, examples).Choice().MotionWeight, 1e-9)
	}
}

func TestOneTakeOfEachActivityIsEnough(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(2, 1, 1))
	require.Equal(t, activityName(1), classify(t, m, w.clip(1, 5, 0, 8), model.View{}).Label())
}

func TestEqualExamplesGiveAnEvenAnswer(t *testing.T) {
	r := smallVideo()
	blank := []feature.Sample{{Vector: make([]float32, r.Spec.Len())}}
	m := trained(t, r, []train.Example{{Label: "a", Samples: blank}, {Label: "b", Samples: blank}})
	require.InDelta(t, 0.5, classify(t, m, blank, model.View{}).Top[0].Confidence, 1e-9)
	require.NotEmpty(t, encoded(t, m))
}

func TestTrainerRefusesWhatItCannotLearn(t *testing.T) {
	w := newWorld(smallVideo())
	good := w.clip(0, 0, 0, 2)
	broken := slices.Clone(good[0].Vector)
	broken[5] = float32(math.NaN())
	for message, samples := range map[string][]feature.Sample{
		"no samples":      nil,
		"not of the spec": {{Vector: make([]float32, 5)}},
		"no number":       {{Vector: broken}},
		"time order":      {good[1], good[0]},
		"mixed":           {good[0], {Time: 1, Vector: good[1].Vector[:384]}},
	} {
		_, err := tryTraining(t.Context(), w.recipe, []train.Example{{Label: "a", Samples: samples}})
		require.ErrorContains(t, err, message)
	}
	_, err := tryTraining(t.Context(), w.recipe, []train.Example{{Samples: good}})
	require.ErrorContains(t, err, "no label")
	_, err = tryTraining(t.Context(), w.recipe, w.examples(1, 3, 2))
	require.ErrorIs(t, err, train.ErrTooFew)
	_, err = tryTraining(t.Context(), w.recipe, nil)
	require.ErrorIs(t, err, train.ErrTooFew)
	_, err = tryTraining(t.Context(), with(w.recipe, func(r *recipes.Recipe) { r.Classifier = recipes.Network }), w.examples(2, 1, 2))
	require.ErrorIs(t, err, fcforest.ErrNoTuner)
}

func TestTrainingGoesOnAfterACancel(t *testing.T) {
	w := newWorld(smallVideo())
	examples := w.examples(2, 3, 12)
	trainer := trainerOf(t, w.recipe, examples)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := trainer.Train(ctx)
	require.ErrorIs(t, err, context.Canceled)

	m, err := trainer.Train(t.Context())
	require.NoError(t, err)
	require.True(t, bytes.Equal(encoded(t, trained(t, w.recipe, examples)), encoded(t, m)))
}

func TestWorkThatRunsDuringAYieldCanCancelTraining(t *testing.T) {
	for _, r := range []recipes.Recipe{smallVideo(), with(smallPhotos(), func(r *recipes.Recipe) { r.Classifier = recipes.Forest })} {
		trainer := trainerOf(t, r, newWorld(r).examples(2, 2, 2))
		ctx, cancel := context.WithCancel(t.Context())
		trainer.Yield = cancel
		_, err := trainer.Train(ctx)
		require.ErrorIs(t, err, context.Canceled)
	}
}
