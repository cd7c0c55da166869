package main

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/experiment"
	"egolens/server/internal/research/report"
)

// alongTime is the rest of Run under --timeline.
func (cmd *evaluateCmd) alongTime(ctx context.Context, c console, d *dataset.Dataset, rivals []contender) error {
	by := cmp.Or(strings.ToLower(cmd.By), d.DefaultVideoGrouping())
	switch {
	case by == report.ByRandom || by == report.ByStratified:
		return errors.New("--timeline holds out whole videos; use --by path, or a column such as person")
	case cmd.Shots != nil && *cmd.Shots == 0:
		return errors.New("--timeline needs a video to learn from; give --shots 1 or more")
	}
	videos, err := d.Videos(by, rivals[0].recipe.Rate, c.warn)
	if err != nil {
		return err
	}
	folds, err := experiment.VideoFolds(videos, experiment.SplitOptions{By: by, Folds: cmd.Folds, Shots: cmd.Shots, Seed: cmd.Seed})
	if err != nil {
		return err
	}
	return publish(ctx, cmd, c, func() ([]report.Timeline, error) {
		source, release := cmd.source(ctx, c, cmd.onnxFileFlag)
		defer release()
		x, evaluations := c.experiment(source, cmd.weights(c), d, nil), make([]report.Timeline, len(rivals))
		for i, rival := range rivals {
			e, err := x.EvaluateAlongTime(ctx, rival.recipe, videos, folds)
			if err != nil {
				return nil, err
			}
			e.Dataset, e.Name, e.By, e.Shots = cmd.Dataset, rival.name, by, cmd.Shots
			evaluations[i] = e
		}
		return evaluations, nil
	}, report.WriteTimelines, report.WriteTimelinesHTML)
}
