package words_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/model/words"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

func noTextTower(context.Context, []string) ([][]float32, error) {
	return nil, errors.New("the text tower was asked")
}

// shippedMeanings returns the meanings of names that the built-in code books have.
func shippedMeanings(tb testing.TB, names ...string) []words.Meaning {
	tb.Helper()
	codes := make([]codebook.Code, len(names))
	for i, name := range names {
		codes[i].Name = name
	}
	meanings, err := words.Describe(tb.Context(), codes, noTextTower)
	require.NoError(tb, err)
	return meanings
}

// world makes vectors that stand to phrases and to each other as SigLIP 2's of
// pictures do: about 0.2 to a fitting phrase, 0.9 within a scene and 0.6 between scenes.
type world struct {
	tb     testing.TB
	rng    *rand.Rand
	common []float32
	// said is an orthonormal basis of all that the everyday phrases say.
	said [][]float32
}

func newWorld(tb testing.TB, seed uint64) *world {
	tb.Helper()
	w := &world{tb: tb, rng: rand.New(rand.NewPCG(seed, 0))}
	for _, code := range codebook.Everyday().Codes {
		for _, sense := range shippedMeanings(tb, code.Name)[0].Senses {
			w.said = append(w.said, w.unsaid(sense))
		}
	}
	w.common = w.scene()
	return w
}

func (w *world) random(length int) []float32 {
	vector := make([]float32, length)
	for i := range vector {
		vector[i] = float32(w.rng.NormFloat64())
	}
	vec.Normalise(1, vector)
	return vector
}

// scene returns a new place, of which no phrase says anything.
func (w *world) scene() []float32 { return w.unsaid(w.random(feature.Words.Len())) }

// unsaid changes a vector into the direction of its part that lies outside said, and returns it.
func (w *world) unsaid(vector []float32) []float32 {
	for _, axis := range w.said {
		vec.AddScaled(vector, -vec.Dot(vector, axis), axis)
	}
	vec.Normalise(1, vector)
	return vector
}

// picture shows an everyday activity in a scene.
func (w *world) picture(activity string, scene []float32) []float32 {
	vector := make([]float32, len(scene))
	vec.AddScaled(vector, 0.2, shippedMeanings(w.tb, activity)[0].Senses[0])
	vec.AddScaled(vector, 0.76, w.common)
	vec.AddScaled(vector, 0.56, scene)
	vec.AddScaled(vector, 0.1, w.random(len(scene)))
	vec.Normalise(1, vector)
	return vector
}

// teach gives a trainer one take of five photos.
func (w *world) teach(trainer *train.Trainer, label, shown string, scene []float32) {
	example := train.Example{Label: label}
	for i := range 5 {
		example.Samples = append(example.Samples, feature.Sample{Time: float64(i), Vector: w.picture(shown, scene)})
	}
	_, err := trainer.Add(example)
	require.NoError(w.tb, err)
}

func (w *world) trainer(r recipes.Recipe, names ...string) *train.Trainer {
	trainer, err := train.New(r)
	require.NoError(w.tb, err)
	trainer.Words = shippedMeanings(w.tb, names...)
	return trainer
}

func (w *world) train(trainer *train.Trainer) *model.Model {
	m, err := trainer.Train(w.tb.Context())
	require.NoError(w.tb, err)
	return m
}

func (w *world) answer(m *model.Model, picture []float32) timeline.Answer {
	answer, err := m.Classify([]feature.Sample{{Vector: picture}}, model.View{})
	require.NoError(w.tb, err)
	return answer
}
