package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/experiment"
	"egolens/server/internal/research/report"
	"egolens/shared/codebook"
	"egolens/shared/model"
	"egolens/shared/recipes"
)

type trainCmd struct {
	Dataset string `arg:"" optional:"" help:"${dataset} Without one, the model comes from the words of --codebook alone."`
	datasetFlags
	Out  string `required:"" short:"o" placeholder:"FILE" help:"The model file to write, such as kitchen.egolens."`
	By   string `placeholder:"COLUMN" help:"What is held out while choosing C and calibrating, if not what evaluate would choose."`
	JSON bool   `help:"Print what was trained as JSON."`
	recipeFlags
	sourceFlags
}

func (cmd *trainCmd) Run(ctx context.Context, c console) error {
	if cmd.Timeline {
		cmd.Recipe = cmp.Or(cmd.Recipe, recipes.Timeline)
	}
	book, err := cmd.book()
	if err != nil {
		return err
	}
	d, groups, err := cmd.examples(ctx, c, book)
	if err != nil {
		return err
	}
	recipe, err := cmd.recipe(d.Photos())
	if err = cmp.Or(err, cmd.checkTimeline(recipe)); err != nil {
		return err
	}
	file, err := createOutput(cmd.Out, cmd.Dataset, cmd.Codebook)
	if err != nil {
		return err
	}
	defer file.Close()

	source, release := cmd.source(ctx, c, cmd.onnxFileFlag)
	defer release()
	codes := cmd.codes(book, d)
	trained, err := cmd.train(ctx, c, c.experiment(source, cmd.weights(c), d, codes), recipe, groups)
	if err != nil {
		return err
	}
	if recipe.Classifier == recipes.Words {
		for i, code := range codes {
			trained.Legend = append(trained.Legend, model.LegendEntry{Activity: code.Name, Colour: i, Descriptions: code.Descriptions})
		}
	}
	if err = trained.Encode(file); err == nil {
		err = file.commit()
	}
	if err != nil {
		return unwritten(cmd.Out, err)
	}
	return cmd.report(c, trained, len(d.Examples))
}

func (cmd *trainCmd) train(ctx context.Context, c console, x experiment.Experiment, recipe recipes.Recipe, groups []string) (*model.Model, error) {
	if cmd.Timeline {
		videos, err := x.Data.Videos(cmp.Or(cmd.By, x.Data.DefaultVideoGrouping()), recipe.Rate, c.warn)
		if err != nil {
			return nil, err
		}
		return x.TrainAlongTime(ctx, recipe, videos)
	}
	trainer, err := x.Trainer(ctx, recipe, groups)
	if err != nil {
		return nil, err
	}
	if len(groups) > 0 {
		fmt.Fprintln(c.log, "Training.")
	}
	return trainer.Train(ctx)
}

// examples returns the dataset and each example's group. Where none is named, the
// dataset is empty, and so counts as photos: a model of single pictures takes video too.
func (cmd *trainCmd) examples(ctx context.Context, c console, book *codebook.Book) (*dataset.Dataset, []string, error) {
	if cmd.Dataset == "" {
		switch cmd.Recipe = cmp.Or(cmd.Recipe, "words"); {
		case book == nil:
			return nil, nil, errors.New("there is nothing to learn from; name a dataset, or a code book with --codebook")
		case cmd.Timeline || cmd.Only != nil || cmd.Media != "" || cmd.Label != "" || cmd.By != "":
			return nil, nil, errors.New("--timeline, --only, --media, --label and --by say how to read a dataset; name one, or leave them out")
		case !cmd.usesWords():
			return nil, nil, errors.New("only the recipe words learns without examples; name a dataset, or leave out --recipe and --classifier")
		}
		return &dataset.Dataset{}, nil, nil
	}
	d, err := cmd.read(ctx, c, cmd.Dataset, book, cmd.usesWords())
	if err != nil {
		return nil, nil, err
	}
	groups, err := d.Groups(cmp.Or(cmd.By, d.DefaultGrouping()))
	return d, groups, err
}

func (cmd *trainCmd) report(c console, trained *model.Model, examples int) error {
	recipe, choice := trained.Recipe, trained.Choice()
	if choice.Unconverged {
		c.warn("the SVM stopped before it converged; try a lower --cost")
	}
	taught := slices.DeleteFunc(slices.Clone(trained.Activities), trained.RestsOnWords)
	untaught := slices.DeleteFunc(slices.Clone(trained.Activities), func(activity string) bool { return !trained.RestsOnWords(activity) })
	if cmd.JSON {
		return printJSON(c.out, map[string]any{
			"path": cmd.Out, "examples": examples, "activities": trained.Activities, "wordsAlone": untaught, "recipe": recipe, "choice": choice,
		})
	}
	var learnt []string
	if len(taught) > 0 {
		learnt = append(learnt, fmt.Sprintf("trained on %d examples of %s", examples, strings.Join(taught, ", ")))
	}
	if len(untaught) > 0 {
		learnt = append(learnt, fmt.Sprintf("knows %d of its %d activities from words alone: %s", len(untaught), len(trained.Activities), strings.Join(untaught, ", ")))
	}
	recipe.C, recipe.MotionWeight = choice.C, choice.MotionWeight
	method := report.Describe(recipe)
	if cmd.Timeline {
		method = report.DescribeAlongTime(recipe)
	}
	_, err := fmt.Fprintf(c.out, "%s: %s\n%s\n", cmd.Out, strings.Join(learnt, "; "), method)
	return err
}
