package train

import (
	"context"

	"egolens/shared/model"
	"egolens/shared/model/temporal"
	"egolens/shared/recipes"
)

// AlongTime returns a model that has learnt from whole recordings. Of the recipe
// it uses only the spec and the rate. yield is as for parallel.Checkpoint.
func AlongTime(ctx context.Context, r recipes.Recipe, recordings []*temporal.Recording, yield func()) (*model.Model, error) {
	r.Smoothing.Penalty = 0 // the scorer finds the episodes itself
	activities, scorer, err := temporal.Train(ctx, r, recordings, yield)
	if err != nil {
		return nil, err
	}
	return model.New(r, activities, scorer), nil
}
