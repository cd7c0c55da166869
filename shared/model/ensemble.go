package model

import (
	"context"
	"errors"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/forest"
	"egolens/shared/head"
)

// calibrationTrees is the size of the forest that is grown only to calibrate.
const calibrationTrees = 100

var errNoTuner = errors.New("this recipe runs the network's fully connected layers, which only the commands can; use egolens train and classify, or the recipe default")

// ensemble is the photo paper's classifier: the network's fully connected
// layers, a forest, or the one feeding the other.
type ensemble struct {
	recipe     Recipe
	activities int
	head       head.Head
	forest     *forest.Forest
}

// ensembleJudge returns a trained and calibrated judge. Training is slow, so a
// single inner fold calibrates. A forest's out-of-bag votes would not do: near
// copies of each row are in the bag.
func (l *lesson) ensembleJudge(ctx context.Context) (*judge, error) {
	var held heldOut
	if folds := l.folds(); folds != nil {
		trial, err := l.subset(folds[0].train).ensemble(ctx, calibrationTrees)
		if err != nil {
			return nil, err
		}
		scores, err := trial.scores(rowsOf(pick(l.entries, folds[0].test)))
		if err != nil {
			return nil, err
		}
		held.add(l, folds[0], scores)
	}
	e, err := l.ensemble(ctx, forest.DefaultTrees)
	sharpness, _ := held.sharpness(1)
	return &judge{Streams: l.recipe.Spec.Streams, Sharpness: sharpness, classifier: e}, err
}

func (l *lesson) ensemble(ctx context.Context, trees int) (e *ensemble, err error) {
	r := l.recipe
	e = &ensemble{recipe: r, activities: len(l.activities)}
	vectors, err := r.join(rowsOf(l.entries))
	if err != nil {
		return nil, err
	}
	if r.NeedsTuner() {
		if l.tuner == nil {
			return nil, errNoTuner
		}
		opts := head.Options{LastOnly: !r.FineTune, Alone: !r.feedsDenseLayers()}
		if e.head, err = l.tuner.Tune(ctx, vectors, l.labels, len(l.activities), opts); err != nil {
			return nil, err
		}
	}
	if r.Classifier == Forest {
		if vectors, err = e.feed(vectors, r.Inputs); err != nil {
			return nil, err
		}
		e.forest, err = forest.Train(ctx, vectors, l.labels, len(l.activities), forest.Options{Trees: trees})
	}
	return e, err
}

// feedsDenseLayers reports whether a row is what VGG16's fully connected layers read.
func (r Recipe) feedsDenseLayers() bool {
	return r.Spec == feature.Spec{Backbone: "vgg16", Layer: feature.Pool5, Streams: feature.Appearance} &&
		r.Scaling == Unscaled && len(r.Pooling.Parts()) == 1
}

// join returns each row's streams as one vector.
func (r Recipe) join(rows []*row) ([][]float32, error) {
	vectors := make([][]float32, len(rows))
	for i, row := range rows {
		switch {
		case r.Spec.Streams != feature.Both:
			vectors[i] = row.vectors[slices.Index(streamNames[:], r.Spec.Streams)]
		case row.vectors[1] == nil:
			return nil, errors.New("a photo has no motion, and only an SVM can do without; use the classifier svm, or the appearance stream")
		default:
			vectors[i] = slices.Concat(row.vectors[:]...)
		}
	}
	return vectors, nil
}

// feed returns these inputs for each vector.
func (e *ensemble) feed(vectors [][]float32, inputs Inputs) ([][]float32, error) {
	if e.head == nil {
		return vectors, nil
	}
	outputs, err := e.head.Run(vectors)
	fed := make([][]float32, len(outputs))
	for i, out := range outputs {
		switch inputs {
		case FC6:
			fed[i] = out.FC6
		case FC6Prob:
			fed[i] = slices.Concat(out.FC6, out.Prob)
		case VectorProb:
			fed[i] = slices.Concat(vectors[i], out.Prob)
		default:
			fed[i] = out.Prob
		}
	}
	return fed, err
}

// scores returns log-probabilities. A forest's are softened, since no votes at
// all does not mean never.
func (e *ensemble) scores(rows []*row) ([][]float64, error) {
	vectors, err := e.recipe.join(rows)
	if err != nil {
		return nil, err
	}
	inputs := e.recipe.Inputs
	if e.forest == nil {
		inputs = Prob
	}
	if vectors, err = e.feed(vectors, inputs); err != nil {
		return nil, err
	}
	scores := make([][]float64, len(rows))
	for i, vector := range vectors {
		switch {
		case e.forest == nil && len(vector) == e.activities:
			for _, p := range vector {
				scores[i] = append(scores[i], math.Log(float64(p)+1e-6))
			}
		case e.forest != nil && len(vector) == e.forest.Columns():
			for _, p := range e.forest.Probabilities(vector) {
				scores[i] = append(scores[i], math.Log(p+0.01))
			}
		default:
			return nil, errDamaged
		}
	}
	return scores, nil
}
