package model

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

// smallVideo is the default recipe on vectors of 384 values a stream.
func smallVideo() Recipe {
	r := DefaultVideo()
	r.Spec.Backbone, r.Spec.Layer = "dinov2-small", feature.Mean
	return r
}

func smallPhotos() Recipe {
	r := FastPhotos()
	r.Spec = smallVideo().PhotoSpec()
	return r
}

// world makes up vectors as a backbone gives them: never negative, and a sum
// of what belongs to the scene, the activity, the person and chance.
type world struct {
	recipe Recipe
	scene  uint64
	signal float32 // how much the activity shows
	rng    *rand.Rand
}

func newWorld(r Recipe) *world {
	return &world{recipe: r, signal: 1, rng: rand.New(rand.NewPCG(7, 7))}
}

func (w *world) pattern(kind, index int) []float32 {
	rng, vector := rand.New(rand.NewPCG(w.scene<<8|uint64(kind), uint64(index))), make([]float32, w.recipe.Spec.Len())
	for i := range vector {
		x := rng.Float32()
		vector[i] = x * x * x
	}
	return vector
}

// clip returns count samples from the time start on.
func (w *world) clip(activity, person int, start float64, count int) []feature.Sample {
	scene, doing, who := w.pattern(0, 0), w.pattern(1, activity), w.pattern(2, person)
	step := 30.0
	if !w.recipe.ForPhotos() {
		step = 1 / w.recipe.Rate
	}
	samples := make([]feature.Sample, count)
	for t := range samples {
		vector := make([]float32, len(scene))
		for i := range vector {
			vector[i] = scene[i] + w.signal*doing[i] + 0.5*who[i] + 0.5*w.rng.Float32()
		}
		samples[t] = feature.Sample{Time: start + float64(t)*step, Vector: vector}
	}
	return samples
}

func activityName(activity int) string { return fmt.Sprintf("activity %02d", activity) }

func (w *world) example(activity, person, count int) Example {
	return Example{Label: activityName(activity), Group: fmt.Sprint("person ", person), Samples: w.clip(activity, person, 0, count)}
}

// examples returns a take of each activity by each person, person by person.
func (w *world) examples(activities, people, count int) []Example {
	var examples []Example
	for person := range people {
		for activity := range activities {
			examples = append(examples, w.example(activity, person, count))
		}
	}
	return examples
}

func trainerOf(tb testing.TB, r Recipe, examples []Example) *Trainer {
	tb.Helper()
	trainer, err := NewTrainer(r)
	require.NoError(tb, err)
	for _, e := range examples {
		_, err := trainer.Add(e)
		require.NoError(tb, err)
	}
	return trainer
}

// train returns a model of these examples.
func train(ctx context.Context, r Recipe, examples []Example) (*Model, error) {
	t, err := NewTrainer(r)
	if err != nil {
		return nil, err
	}
	for _, e := range examples {
		if _, err := t.Add(e); err != nil {
			return nil, err
		}
	}
	return t.Train(ctx)
}

func trained(tb testing.TB, r Recipe, examples []Example) *Model {
	tb.Helper()
	m, err := train(tb.Context(), r, examples)
	require.NoError(tb, err)
	return m
}

// ids returns from to to − 1.
func ids(from, to int) []int {
	var ids []int
	for id := from; id < to; id++ {
		ids = append(ids, id)
	}
	return ids
}
