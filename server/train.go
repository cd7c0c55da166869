package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"egolens/server/internal/research/report"
)

type trainCmd struct {
	datasetFlags
	Out  string `required:"" short:"o" placeholder:"FILE" help:"The model file to write, such as kitchen.egolens."`
	By   string `placeholder:"COLUMN" help:"What is held out while choosing C and calibrating, if not what evaluate would choose."`
	JSON bool   `help:"Print what was trained as JSON."`
	recipeFlags
	sourceFlags
}

func (cmd *trainCmd) Run(ctx context.Context, c console) error {
	d, err := cmd.read(ctx, c)
	if err != nil {
		return err
	}
	recipe, err := cmd.recipe(d.Photos())
	if err != nil {
		return err
	}
	groups, err := d.Groups(cmp.Or(cmd.By, d.DefaultGrouping()))
	if err != nil {
		return err
	}
	file, err := createOutput(cmd.Out, cmd.Dataset)
	if err != nil {
		return err
	}
	defer file.Close()

	source, release := cmd.source(ctx, c, cmd.onnxFileFlag)
	defer release()
	trainer, err := c.experiment(source, cmd.weights(c), d).Trainer(ctx, recipe, groups)
	if err != nil {
		return err
	}
	fmt.Fprintln(c.log, "Training.")
	trained, err := trainer.Train(ctx)
	if err != nil {
		return err
	}
	if err = trained.Encode(file); err == nil {
		err = file.commit()
	}
	if err != nil {
		return unwritten(cmd.Out, err)
	}
	choice := trained.Choice()
	if choice.Unconverged {
		c.warn("the SVM stopped before it converged; try a lower --cost")
	}
	if cmd.JSON {
		return printJSON(c.out, map[string]any{
			"path": cmd.Out, "examples": len(d.Examples), "activities": trained.Activities, "recipe": recipe, "choice": choice,
		})
	}
	recipe.C, recipe.MotionWeight = choice.C, choice.MotionWeight
	_, err = fmt.Fprintf(c.out, "%s: trained on %d examples of %s\n%s\n",
		cmd.Out, len(d.Examples), strings.Join(trained.Activities, ", "), report.Describe(recipe))
	return err
}
