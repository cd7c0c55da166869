package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"

	"egolens/server/internal/dataset"
	"egolens/server/internal/report"
	"egolens/shared/eval"
	"egolens/shared/recipes"
)

// svmWorkers is the most folds that SVMs are trained on at once.
const svmWorkers = 4

// splitFlags say what is held out.
type splitFlags struct {
	By       string `placeholder:"COLUMN" help:"What to hold out: a column, path, episode, random, or stratified for the photo paper's split. Unasked: person, else day, else path where paths repeat, else episode."`
	Folds    int    `placeholder:"N" help:"The most folds: 20, or 5 for a random split."`
	Contrast *bool  `negatable:"" help:"Score a random split too. This is done unless --by is given."`
	Seed     uint64 `default:"1" help:"The seed of random splits and shuffles."`
}

// split is a way to hold out parts of one dataset.
type split struct {
	by              string
	groups          []string
	folds, contrast []eval.Fold
}

func (f splitFlags) split(c console, d *dataset.Dataset) (s split, err error) {
	if f.Folds < 0 || f.Folds == 1 {
		return s, errors.New("--folds must be 2 or more")
	}
	labels, rng := d.Labels(), rand.New(rand.NewPCG(f.Seed, 0))
	options := eval.InCommands
	s.by = cmp.Or(strings.ToLower(f.By), d.DefaultGrouping())
	switch s.by {
	case report.ByRandom:
		options.RandomFolds = cmp.Or(f.Folds, options.RandomFolds)
		s.folds = options.Random(labels, rng)
		s.groups, err = d.Groups(d.DefaultGrouping())
	case report.ByStratified:
		s.folds = []eval.Fold{eval.Stratified(labels, rng)}
		s.groups, err = d.Groups(d.DefaultGrouping())
	default:
		if s.groups, err = d.Groups(s.by); err != nil {
			return s, err
		}
		options.GroupFolds = cmp.Or(f.Folds, options.GroupFolds)
		s.folds = options.ByGroup(labels, s.groups)
		contrast := f.By == ""
		if override(&contrast, f.Contrast); contrast {
			s.contrast = options.Random(labels, rng)
		}
		if confined := eval.Confined(labels, s.groups); len(confined) > 0 && len(s.folds) > 0 {
			warning := fmt.Sprintf("these activities occur in one %s only, so they are always missed when it is held out: %s", s.by, strings.Join(confined, ", "))
			d.Warnings = append(d.Warnings, warning)
			c.warn(warning)
		}
	}
	if err == nil && (len(s.folds) == 0 || len(s.folds[0].Train) == 0) {
		err = fmt.Errorf("holding out by %s leaves nothing to train on; add examples, or choose something else with --by", s.by)
	}
	return s, err
}

// evaluate scores a recipe. It leaves the names of the dataset and the recipe to the caller.
func (s split) evaluate(ctx context.Context, l lesson, recipe recipes.Recipe) (report.Evaluation, error) {
	e := report.Evaluation{By: s.by, Folds: len(s.folds), Recipe: recipe, Warnings: append([]string{}, l.data.Warnings...)}
	recipe.Window = 0 // only whole examples are scored, so no windows need be pooled
	trainer, items, err := l.teach(ctx, recipe)
	if err != nil {
		return e, err
	}
	var done atomic.Int64
	defer l.track("Training", func() int64 { return int64(len(s.folds) + len(s.contrast)) }, done.Load)()
	run := eval.Run{Trainer: trainer, Items: items, Progress: func() { done.Add(1) }}
	if recipe.Classifier == recipes.SVM { // the others fill every core, and much memory, with one fold
		run.Workers = min(runtime.GOMAXPROCS(0), svmWorkers)
	}
	outcomes, err := run.HeldOut(ctx, s.folds)
	if err != nil {
		return e, err
	}
	e.Report = eval.Score(outcomes)
	for _, o := range outcomes {
		example := l.data.Examples[o.Example]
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
