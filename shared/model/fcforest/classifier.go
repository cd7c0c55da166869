// Package fcforest is the photo paper's kind of model: a network's fully
// connected layers, a random forest, or the layers feeding the forest.
package fcforest

import (
	"context"
	"errors"
	"math"
	"slices"

	"egolens/shared/fclayers"
	"egolens/shared/feature"
	"egolens/shared/forest"
	"egolens/shared/model/pooled"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/model/windowed"
	"egolens/shared/recipes"
)

const (
	layersTag = "layers"
	forestTag = "forest"
)

// Kind reads these models from their files.
var Kind = windowed.Kind(decode, layersTag, forestTag)

// ErrNoTuner means that a recipe needs a Tuner and was given none.
var ErrNoTuner = errors.New("this recipe runs the network's fully connected layers, which only the commands can; use egolens train and classify, or the recipe default")

// classifier is a windowed.Classifier. It has layers, a forest, or both.
type classifier struct {
	recipe  recipes.Recipe
	classes int
	layers  fclayers.Layers
	forest  *forest.Forest
}

// join returns each row's streams as one vector.
func (c *classifier) join(rows []*pooled.Row) ([][]float32, error) {
	vectors := make([][]float32, len(rows))
	for i, row := range rows {
		switch streams := c.recipe.Spec.Streams; {
		case streams != feature.Both:
			vectors[i] = row.Vectors[slices.Index(pooled.Streams[:], streams)]
		case row.Vectors[pooled.Motion] == nil:
			return nil, errors.New("a photo has no motion, and only an SVM can do without; use the classifier svm, or the appearance stream")
		default:
			vectors[i] = slices.Concat(row.Vectors[:]...)
		}
	}
	return vectors, nil
}

// forward runs the layers, if there are any, and returns these inputs for each vector.
func (c *classifier) forward(vectors [][]float32, inputs recipes.Inputs) ([][]float32, error) {
	if c.layers == nil {
		return vectors, nil
	}
	outputs, err := c.layers.Run(vectors)
	chosen := make([][]float32, len(outputs))
	for i, out := range outputs {
		switch inputs {
		case recipes.FC6:
			chosen[i] = out.FC6
		case recipes.FC6Prob:
			chosen[i] = slices.Concat(out.FC6, out.Prob)
		case recipes.VectorProb:
			chosen[i] = slices.Concat(vectors[i], out.Prob)
		default:
			chosen[i] = out.Prob
		}
	}
	return chosen, err
}

// Scores returns log-probabilities. A little is added to a forest's shares of
// votes, because a class that no tree votes for is still possible.
func (c *classifier) Scores(rows []*pooled.Row) ([][]float64, error) {
	vectors, err := c.join(rows)
	if err != nil {
		return nil, err
	}
	inputs := c.recipe.Inputs
	if c.forest == nil {
		inputs = recipes.Prob
	}
	if vectors, err = c.forward(vectors, inputs); err != nil {
		return nil, err
	}
	scores := make([][]float64, len(rows))
	for i, vector := range vectors {
		switch {
		case c.forest == nil && len(vector) == c.classes:
			for _, p := range vector {
				scores[i] = append(scores[i], math.Log(float64(p)+1e-6))
			}
		case c.forest != nil && len(vector) == c.forest.Columns():
			for _, p := range c.forest.Probabilities(vector) {
				scores[i] = append(scores[i], math.Log(p+0.01))
			}
		default:
			return nil, sections.ErrDamaged
		}
	}
	return scores, nil
}

func (*classifier) Explain(*pooled.Row, int) (scoring.Explanation, error) {
	return scoring.Explanation{}, scoring.ErrNoShares
}

func (c *classifier) Encode(w *sections.Writer) {
	if c.layers != nil {
		w.Add(layersTag, c.layers.MarshalBinary)
	}
	if c.forest != nil {
		w.Add(forestTag, c.forest.MarshalBinary)
	}
}

func decode(ctx context.Context, f scoring.File, _ feature.Streams) (windowed.Classifier, error) {
	c := &classifier{recipe: f.Recipe, classes: f.Classes}
	if f.Recipe.NeedsTuner() {
		if f.Tuner == nil {
			return nil, ErrNoTuner
		}
		data, err := f.Bytes(layersTag)
		if err != nil {
			return nil, err
		}
		if c.layers, err = f.Tuner.Load(ctx, data); err != nil {
			return nil, err
		}
	}
	if f.Recipe.Classifier == recipes.Forest {
		c.forest = new(forest.Forest)
		if data, err := f.Bytes(forestTag); err != nil || c.forest.UnmarshalBinary(data) != nil || c.forest.Classes() != f.Classes {
			return nil, sections.ErrDamaged
		}
	}
	return c, nil
}
