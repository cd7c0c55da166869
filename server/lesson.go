package main

import (
	"context"

	"egolens/server/internal/dataset"
	"egolens/server/internal/vectors"
	"egolens/shared/eval"
	"egolens/shared/fclayers"
	"egolens/shared/feature"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
)

// lesson is a dataset, ready to be taught by any recipe.
type lesson struct {
	console
	source *vectors.Source
	tuner  fclayers.Tuner
	data   *dataset.Dataset
	// groups are what the trainer's own inner folds hold out, one for each example.
	groups []string
}

// teach returns a trainer that holds every example, and the examples' items in
// the dataset's order.
func (l lesson) teach(ctx context.Context, recipe recipes.Recipe) (*train.Trainer, []eval.Item, error) {
	trainer, err := train.New(recipe)
	if err != nil {
		return nil, nil, err
	}
	trainer.Tuner = l.tuner
	examples := l.data.Examples
	defer l.trackSamples(l.source, func() (total int64) {
		for _, e := range examples {
			if e.Photo {
				total++
			} else {
				total += expectedSamples(ctx, e.Path, e.Span, recipe.Rate)
			}
		}
		return total
	})()
	items := make([]eval.Item, len(examples))
	return trainer, items, l.source.Examples(ctx, recipe, examples, func(i int, samples []feature.Sample) error {
		e := examples[i]
		id, err := trainer.Add(train.Example{Label: e.Label, Group: l.groups[i], Take: e.Episode, Samples: samples})
		items[i] = eval.Item{ID: id, Label: e.Label, Group: l.groups[i], Recording: e.Recording, Time: e.Time}
		return err
	})
}
