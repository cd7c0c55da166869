package experiment

import (
	"context"
	"runtime"
	"sync/atomic"

	"egolens/server/internal/research/report"
	"egolens/shared/eval"
	"egolens/shared/recipes"
)

// svmWorkers is the most folds that SVMs are trained on at once.
const svmWorkers = 4

// Evaluate scores a recipe on a split of the dataset.
// It leaves the names of the dataset and the recipe to the caller.
func (x Experiment) Evaluate(ctx context.Context, recipe recipes.Recipe, s Split) (report.Evaluation, error) {
	e := report.Evaluation{By: s.by, Shots: s.shots, Folds: len(s.folds), Recipe: recipe, Warnings: append([]string{}, x.Data.Warnings...)}
	recipe.Window = 0 // only whole examples are scored, so no windows need be pooled
	run, err := x.load(ctx, recipe, s.groups)
	if err != nil {
		return e, err
	}
	var done atomic.Int64
	defer x.TrackFolds(func() int64 { return int64(len(s.folds) + len(s.contrast)) }, done.Load)()
	run.Progress = func() { done.Add(1) }
	if recipe.Classifier == recipes.SVM || recipe.Classifier == recipes.Words { // the others fill every core, and much memory, with one fold
		run.Workers = min(runtime.GOMAXPROCS(0), svmWorkers)
	}
	outcomes, err := run.HeldOut(ctx, s.folds)
	if err != nil {
		return e, err
	}
	e.Report = eval.Score(outcomes)
	for _, o := range outcomes {
		example := x.Data.Examples[o.Example]
		e.Predictions = append(e.Predictions, report.Prediction{
			Path: example.Path, Span: example.Span, Label: o.Label, Predicted: o.Predicted(),
			Group: o.Group, Episode: example.Episode, Top: o.Top,
		})
	}
	if s.contrast != nil {
		outcomes, err = run.HeldOut(ctx, s.contrast)
		e.RandomAccuracy = new(eval.Score(outcomes).Accuracy)
	}
	return e, err
}
