package main

import (
	"errors"

	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/experiment"
)

// splitFlags say what is held out.
type splitFlags struct {
	By       string `placeholder:"COLUMN" help:"What to hold out: a column, path, episode, random, or stratified for the photo paper's split. Unasked: person, else day, else path where paths repeat, else episode."`
	Folds    int    `placeholder:"N" help:"The most folds: 20, or 5 for a random split."`
	Contrast *bool  `negatable:"" help:"Score a random split too. This is done unless --by is given."`
	Seed     uint64 `default:"1" help:"The seed of random splits and shuffles."`
}

func (f splitFlags) split(c console, d *dataset.Dataset) (experiment.Split, error) {
	if f.Folds < 0 || f.Folds == 1 {
		return experiment.Split{}, errors.New("--folds must be 2 or more")
	}
	options := experiment.SplitOptions{By: f.By, Folds: f.Folds, Contrast: f.By == "", Seed: f.Seed}
	override(&options.Contrast, f.Contrast)
	return experiment.NewSplit(d, options, c.warn)
}
