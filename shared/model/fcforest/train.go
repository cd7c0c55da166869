package fcforest

import (
	"context"

	"egolens/shared/fclayers"
	"egolens/shared/forest"
	"egolens/shared/model/calibration"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/recipes"
)

// calibrationTrees is the size of the forest that is grown only to calibrate.
const calibrationTrees = 100

// Train returns a classifier of the recipe's own streams. The tuner may be nil
// unless the recipe needs one.
//
// Training is slow, so a single fold calibrates. A forest's out-of-bag votes
// would be too confident, because near copies of each row are in the bag.
func Train(ctx context.Context, set *trainset.Set, tuner fclayers.Tuner) (*windowed.Calibrated, error) {
	var held calibration.HeldOut
	if folds := set.Folds(); folds != nil {
		trial, err := fit(ctx, set.Subset(folds[0].Train), tuner, calibrationTrees)
		if err != nil {
			return nil, err
		}
		scores, err := trial.Scores(trainset.Rows(trainset.Pick(set.Entries, folds[0].Test)))
		if err != nil {
			return nil, err
		}
		held.Add(set, folds[0], scores)
	}
	c, err := fit(ctx, set, tuner, forest.DefaultTrees)
	sharpness, _ := held.Sharpness(1)
	return &windowed.Calibrated{Classifier: c, Streams: set.Recipe.Spec.Streams, Sharpness: sharpness}, err
}

func fit(ctx context.Context, set *trainset.Set, tuner fclayers.Tuner, trees int) (*classifier, error) {
	r := set.Recipe
	c := &classifier{recipe: r, classes: len(set.Activities)}
	vectors, err := c.join(trainset.Rows(set.Entries))
	if err != nil {
		return nil, err
	}
	if r.NeedsTuner() {
		if tuner == nil {
			return nil, ErrNoTuner
		}
		opts := fclayers.Options{LastOnly: !r.FineTune, Alone: !r.FeedsFC6()}
		if c.layers, err = tuner.Tune(ctx, vectors, set.Labels, c.classes, opts); err != nil {
			return nil, err
		}
	}
	if r.Classifier == recipes.Forest {
		if vectors, err = c.forward(vectors, r.Inputs); err != nil {
			return nil, err
		}
		c.forest, err = forest.Train(ctx, vectors, set.Labels, c.classes, forest.Options{Trees: trees, Yield: set.Yield})
	}
	return c, err
}
