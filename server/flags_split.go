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
	Contrast *bool  `negatable:"" help:"Score a random split too. This is done unless --by or --shots is given."`
	Shots    *int   `placeholder:"N" help:"Teach the activities' words and only N episodes of each; 0 is words alone. The recipe is then words, unless --recipe names another. With --timeline, teach only N videos."`
	Seed     uint64 `default:"1" help:"The seed of random splits and shuffles."`
}

func (f splitFlags) check() error {
	switch {
	case f.Folds < 0 || f.Folds == 1:
		return errors.New("--folds must be 2 or more")
	case f.Shots != nil && *f.Shots < 0:
		return errors.New("--shots must be 0 or more")
	}
	return nil
}

func (f splitFlags) split(c console, d *dataset.Dataset, words bool) (experiment.Split, error) {
	options := experiment.SplitOptions{By: f.By, Folds: f.Folds, Contrast: f.By == "" && f.Shots == nil, Shots: f.Shots, Words: words, Seed: f.Seed}
	override(&options.Contrast, f.Contrast)
	return experiment.NewSplit(d, options, c.warn)
}
