package words_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/model/train"
	"egolens/shared/model/words"
	"egolens/shared/recipes"
	"egolens/shared/vec"
)

func TestWordsAloneNameTheirActivitiesAndNoOthers(t *testing.T) {
	for _, names := range [][]string{{"cycling"}, {"cycling", "reading", "washing dishes"}} {
		w := newWorld(t, 1)
		m := w.train(w.trainer(recipes.WordsPhotos(), names...))
		require.Equal(t, names, m.Activities)
		for _, name := range names {
			require.True(t, m.RestsOnWords(name))
			require.Equal(t, name, w.answer(m, w.picture(name, w.scene())).Label())
		}
		other := w.answer(m, w.picture("using a computer", w.scene()))
		require.Empty(t, other.Label())
		require.Len(t, other.Top, len(names))
	}
	_, err := newWorld(t, 1).trainer(recipes.WordsPhotos()).Train(t.Context())
	require.ErrorIs(t, err, train.ErrNoWords)
}

func TestExamplesOverruleWordsOnlyWhereTheyApply(t *testing.T) {
	w := newWorld(t, 2)
	desk, elsewhere := w.scene(), w.scene()
	trainer := w.trainer(recipes.WordsPhotos(), "writing", "using a phone", "cycling")
	require.Equal(t, "using a phone", w.answer(w.train(trainer), w.picture("using a phone", desk)).Label())

	w.teach(trainer, "writing", "using a phone", desk) // this person writes on their phone
	m := w.train(trainer)
	require.False(t, m.RestsOnWords("writing"))
	require.True(t, m.RestsOnWords("cycling"))
	require.Equal(t, "writing", w.answer(m, w.picture("using a phone", desk)).Label())
	require.Equal(t, "using a phone", w.answer(m, w.picture("using a phone", elsewhere)).Label())
	require.Equal(t, "cycling", w.answer(m, w.picture("cycling", desk)).Label(), "an untaught activity still shows in the taught scene")
}

func TestALabelWithoutWordsIsLearntFromItsExamples(t *testing.T) {
	w := newWorld(t, 3)
	home, office := w.scene(), w.scene()
	trainer := w.trainer(recipes.WordsPhotos())
	w.teach(trainer, "A", "reading", home)
	w.teach(trainer, "B", "reading", office)
	m := w.train(trainer)
	require.Equal(t, "A", w.answer(m, w.picture("reading", home)).Label())
	require.Equal(t, "B", w.answer(m, w.picture("reading", office)).Label())
	require.Empty(t, w.answer(m, w.picture("cycling", w.scene())).Label())
}

// movingModel has taught two activities that look alike and move differently.
func movingModel(w *world) (m *model.Model, clip func(shown string, motion int) []feature.Sample) {
	r, room := recipes.WordsMotion(), w.scene()
	length := r.Spec.Network(feature.Motion).Len()
	motions := [][]float32{w.random(length), w.random(length)}
	clip = func(shown string, motion int) (samples []feature.Sample) {
		for i := range 8 {
			flow := w.random(length)
			vec.AddScaled(flow, 2, motions[motion])
			samples = append(samples, feature.Sample{Time: float64(i) / r.Rate, Vector: slices.Concat(w.picture(shown, room), flow)})
		}
		return samples
	}
	trainer := w.trainer(r, "cycling")
	for take := range 6 {
		_, err := trainer.Add(train.Example{Label: []string{"wave", "clap"}[take%2], Samples: clip("talking", take%2)})
		require.NoError(w.tb, err)
	}
	return w.train(trainer), clip
}

func TestMotionTellsTaughtActivitiesApart(t *testing.T) {
	w := newWorld(t, 4)
	m, clip := movingModel(w)
	for want, samples := range map[string][]feature.Sample{"wave": clip("talking", 0), "clap": clip("talking", 1), "cycling": clip("cycling", 0)} {
		answer, err := m.Classify(samples, model.View{})
		require.NoError(t, err)
		require.Equal(t, want, answer.Label())

		live := m.Live()
		for _, sample := range samples {
			answer, err = live.Add(sample, model.View{})
			require.NoError(t, err)
		}
		require.Equal(t, want, answer.Label())
	}
	require.Equal(t, "cycling", w.answer(m, w.picture("cycling", w.scene())).Label(), "a photo has no motion")

	explanation, err := m.Explain(clip("talking", 0), "wave", model.View{})
	require.NoError(t, err)
	require.Positive(t, explanation.Score)
	_, err = m.Explain(clip("cycling", 0), "cycling", model.View{})
	require.ErrorIs(t, err, scoring.ErrNoShares)
}

func encoded(t *testing.T, m *model.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, m.Encode(&file))
	return file.Bytes()
}

func TestAModelAnswersAlikeAfterItsFile(t *testing.T) {
	w := newWorld(t, 5)
	moving, clip := movingModel(w)
	photo := []feature.Sample{{Vector: w.picture("reading", w.scene())}}
	for m, samples := range map[*model.Model][]feature.Sample{moving: clip("talking", 1), w.train(w.trainer(recipes.WordsPhotos(), "reading")): photo} {
		read, err := model.Decode(t.Context(), bytes.NewReader(encoded(t, m)), nil)
		require.NoError(t, err)
		require.Equal(t, encoded(t, m), encoded(t, read))
		want, err := m.Classify(samples, model.View{})
		require.NoError(t, err)
		got, err := read.Classify(samples, model.View{})
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestAFileWhosePartsDisagreeIsRefused(t *testing.T) {
	w := newWorld(t, 6)
	trainer := w.trainer(recipes.WordsPhotos(), "cycling")
	w.teach(trainer, "reading", "reading", w.scene())
	file := encoded(t, w.train(trainer))
	for old, changed := range map[string]string{`"class":1`: `"class":7`, `"leads"`: `"leeds"`, `"kinship"`: `"kinshop"`, `"offsets"`: `"offsetz"`} {
		require.Contains(t, string(file), old)
		damaged := bytes.Replace(file[:len(file)-4], []byte(old), []byte(changed), 1)
		damaged = binary.LittleEndian.AppendUint32(damaged, crc32.ChecksumIEEE(damaged))
		_, err := model.Decode(t.Context(), bytes.NewReader(damaged), nil)
		require.ErrorIs(t, err, sections.ErrDamaged, old)
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	w := newWorld(t, 7)
	trainer := w.trainer(recipes.WordsPhotos(), "cycling")
	w.teach(trainer, "reading", "reading", w.scene())
	ctx, cancel := context.WithCancel(t.Context())
	trainer.Yield = cancel
	_, err := trainer.Train(ctx)
	require.ErrorIs(t, err, context.Canceled)
}

func TestBlankTellsSkyFromAnActivity(t *testing.T) {
	w := newWorld(t, 8)
	sky, err := words.NewQuery(t.Context(), "the empty sky", noTextTower)
	require.NoError(t, err)
	require.Greater(t, words.Blank(sky.Vector), 0.5)
	require.Less(t, words.Blank(w.picture("cooking", w.scene())), 0.5)
}

func TestAViewOfNothingHasNoLabelAndInterruptsNoEpisode(t *testing.T) {
	w := newWorld(t, 9)
	wall, err := words.NewQuery(t.Context(), "a blank wall", noTextTower)
	require.NoError(t, err)
	meanings, err := words.Describe(t.Context(), codebook.Everyday().Codes, noTextTower)
	require.NoError(t, err)
	trainer := w.trainer(recipes.WordsPhotos())
	trainer.Words = meanings
	m, blank := w.train(trainer), w.unsaid(wall.Vector)
	require.Empty(t, w.answer(m, blank).Label())

	day := m.Recording(model.View{})
	for i := range 30 {
		picture := w.picture("cycling", w.scene())
		if i/10 == 1 {
			picture = blank
		}
		require.NoError(t, day.Add(feature.Sample{Time: 30 * float64(i), Vector: picture}))
	}
	require.NoError(t, day.Finish())
	require.Len(t, day.Episodes(), 1)
	require.Equal(t, "cycling", day.Episodes()[0].Label)
}
