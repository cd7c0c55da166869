package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"egolens/server/internal/media/drawn"
	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/report"
	"egolens/shared/practice"
)

// The demo's limits.
const (
	maxDemoFigures = 100
	maxDemoSeconds = 60
)

type demoCmd struct {
	Figures int     `default:"6" placeholder:"N" help:"How many figures to draw (${default})."`
	Seconds float64 `default:"2.5" placeholder:"S" help:"The length of each clip (${default})."`
	Keep    string  `xor:"folder" placeholder:"DIR" help:"Keep the clips and their table, clips.csv, in this folder."`
	Draw    string  `xor:"folder" placeholder:"DIR" help:"Only draw the clips and their table into this folder."`
	JSON    bool    `help:"Print the report as JSON."`
	recipeFlags
	extractorFlags
}

func (cmd *demoCmd) Run(ctx context.Context, c console) error {
	if cmd.Figures < 2 || cmd.Figures > maxDemoFigures || !(cmd.Seconds > 0 && cmd.Seconds <= maxDemoSeconds) {
		return fmt.Errorf("the demo draws 2 to %d figures for up to %d seconds; change --figures or --seconds", maxDemoFigures, maxDemoSeconds)
	}
	recipe, err := cmd.recipe(false)
	if err != nil {
		return err
	}
	folder := cmp.Or(cmd.Keep, cmd.Draw)
	if folder == "" {
		if folder, err = os.MkdirTemp("", "egolens-demo-"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	fmt.Fprintf(c.log, "Drawing %d figures, each doing %d activities. These clips are drawn, not filmed.\n", cmd.Figures, len(practice.Activities))
	table, err := drawn.Dataset(ctx, folder, cmd.Figures, practice.Activities, cmd.Seconds)
	if err != nil {
		return err
	}
	if cmd.Draw != "" {
		_, err := fmt.Fprintln(c.out, table)
		return err
	}

	d, err := dataset.Read(ctx, table, dataset.Options{})
	if err != nil {
		return err
	}
	split, err := splitFlags{By: "person"}.split(c, d, false)
	if err != nil {
		return err
	}
	source, release := sourceFlags{extractorFlags: cmd.extractorFlags, NoCache: true}.source(ctx, c, cmd.onnxFileFlag)
	defer release()
	evaluation, err := c.experiment(source, cmd.weights(c), d, nil).Evaluate(ctx, recipe, split)
	if err != nil {
		return err
	}
	evaluation.Dataset, evaluation.Name, evaluation.By = "Drawn clips", recipe.Name, "figure"
	if cmd.JSON {
		return printJSON(c.out, evaluation)
	}
	if err := report.WriteText(c.out, evaluation); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.out, "\n%d of %d drawn clips of held-out figures were named rightly: %.0f%%, where chance is %.0f%%.\n"+
		"Drawings are easier than life. To teach it your own activities, run: egolens serve\n",
		evaluation.Correct, evaluation.Examples, 100*evaluation.Accuracy, 100*evaluation.Chance)
	return err
}
