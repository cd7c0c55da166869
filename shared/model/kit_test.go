package model_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
)

// smallVideo is the default recipe on vectors of 384 values a stream.
func smallVideo() recipes.Recipe {
	r := recipes.DefaultVideo()
	r.Spec.Backbone, r.Spec.Side, r.Spec.Layer = "dinov2-small", 0, feature.Mean
	return r
}

func mmspTPMM() recipes.Recipe {
	r, _ := recipes.Find("mmsp-tpmm", false) // it is always found
	return r
}

func smallPhotos() recipes.Recipe {
	r := recipes.FastPhotos()
	r.Spec = smallVideo().PhotoSpec()
	return r
}

// world makes up vectors as a backbone gives them: never negative, and a sum
// of what belongs to the scene, the activity, the person and chance.
type world struct {
	recipe recipes.Recipe
	scene  uint64
	signal float32 // how much the activity shows
	rng    *rand.Rand
}

func newWorld(r recipes.Recipe) *world {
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

func (w *world) example(activity, person, count int) train.Example {
	return train.Example{Label: activityName(activity), Group: fmt.Sprint("person ", person), Samples: w.clip(activity, person, 0, count)}
}

// examples returns a take of each activity by each person, person by person.
func (w *world) examples(activities, people, count int) []train.Example {
	var examples []train.Example
	for person := range people {
		for activity := range activities {
			examples = append(examples, w.example(activity, person, count))
		}
	}
	return examples
}

func trainerOf(tb testing.TB, r recipes.Recipe, examples []train.Example) *train.Trainer {
	tb.Helper()
	trainer, err := train.New(r)
	require.NoError(tb, err)
	for _, e := range examples {
		_, err := trainer.Add(e)
		require.NoError(tb, err)
	}
	return trainer
}

// tryTraining returns a model of these examples.
func tryTraining(ctx context.Context, r recipes.Recipe, examples []train.Example) (*model.Model, error) {
	t, err := train.New(r)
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

func trained(tb testing.TB, r recipes.Recipe, examples []train.Example) *model.Model {
	tb.Helper()
	m, err := tryTraining(tb.Context(), r, examples)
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
