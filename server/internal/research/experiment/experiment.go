// Package experiment trains and scores recipes on a labelled dataset.
package experiment

import (
	"context"

	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/vectors"
	"egolens/shared/eval"
	"egolens/shared/fclayers"
	"egolens/shared/feature"
	"egolens/shared/model/train"
	"egolens/shared/model/words"
	"egolens/shared/recipes"
)

// Experiment is a dataset together with what any recipe needs to learn from it.
type Experiment struct {
	Data   *dataset.Dataset
	Source *vectors.Source
	Tuner  fclayers.Tuner
	// Words returns the activities that a recipe for words knows before any example.
	Words func(context.Context) ([]words.Meaning, error)
	// TrackSamples is called as extraction begins, and TrackFolds as held-out
	// training does. The function that each returns is called as that work ends.
	TrackSamples func(total func() int64) (stop func())
	TrackFolds   func(total, done func() int64) (stop func())
}

// Trainer returns a trainer that holds every example. groups has each example's
// group, which the cross-validation within training holds out whole.
func (x Experiment) Trainer(ctx context.Context, recipe recipes.Recipe, groups []string) (*train.Trainer, error) {
	run, err := x.load(ctx, recipe, groups)
	return run.Trainer, err
}

// load extracts every example into a trainer. The items are in the dataset's order.
func (x Experiment) load(ctx context.Context, recipe recipes.Recipe, groups []string) (eval.Run, error) {
	trainer, err := train.New(recipe)
	if err != nil {
		return eval.Run{}, err
	}
	trainer.Tuner = x.Tuner
	if recipe.Classifier == recipes.Words {
		if trainer.Words, err = x.Words(ctx); err != nil {
			return eval.Run{}, err
		}
	}
	examples := x.Data.Examples
	defer x.TrackSamples(func() (total int64) {
		for _, e := range examples {
			if e.Photo {
				total++
			} else {
				total += vectors.ExpectedSamples(ctx, e.Path, e.Span, recipe.Rate)
			}
		}
		return total
	})()
	items := make([]eval.Item, len(examples))
	return eval.Run{Trainer: trainer, Items: items}, x.Source.Examples(ctx, recipe, examples, func(i int, samples []feature.Sample) error {
		e := examples[i]
		id, err := trainer.Add(train.Example{Label: e.Label, Group: groups[i], Take: e.Episode, Person: e.Values["person"], Samples: samples})
		items[i] = eval.Item{ID: id, Label: e.Label, Group: groups[i], Recording: e.Recording, Time: e.Time}
		return err
	})
}
