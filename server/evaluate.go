package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"egolens/server/internal/media"
	"egolens/server/internal/research/report"
	"egolens/shared/feature"
	"egolens/shared/footage"
	"egolens/shared/recipes"
)

type evaluateCmd struct {
	Dataset string `arg:"" help:"${dataset}"`
	datasetFlags
	splitFlags
	Compare       []string `placeholder:"RECIPE" help:"Compare recipes, such as default,mmsp-tpmm:pooling=max, or run a table: video-paper (features, pooling and streams), photo-paper or backbones."`
	ShuffleLabels bool     `help:"Give the labels to the wrong examples first. The score should fall to chance."`
	JSON          bool     `help:"Print the report as JSON, with each example's top five."`
	HTML          string   `aliases:"report" placeholder:"FILE" help:"Write the report as one HTML page too."`
	NoPictures    bool     `help:"Keep pictures of the footage out of that page."`
	recipeFlags
	sourceFlags
}

func (cmd *evaluateCmd) Run(ctx context.Context, c console) error {
	if err := cmd.check(); err != nil {
		return err
	}
	if cmd.Timeline {
		cmd.Recipe = cmp.Or(cmd.Recipe, recipes.Timeline)
	} else if cmd.Shots != nil {
		cmd.Recipe = cmp.Or(cmd.Recipe, "words")
	}
	words := cmd.usesWords() && len(cmd.Compare) == 0
	book, err := cmd.book()
	if err != nil {
		return err
	}
	d, err := cmd.read(ctx, c, cmd.Dataset, book, words)
	if err != nil {
		return err
	}
	rivals, err := cmd.contenders(d.Photos())
	if err != nil {
		return err
	}
	if cmd.ShuffleLabels {
		e := d.Examples
		rand.New(rand.NewPCG(cmd.Seed, 1)).Shuffle(len(e), func(i, j int) { e[i].Label, e[j].Label = e[j].Label, e[i].Label })
		d.Warnings = append(d.Warnings, "the labels are shuffled")
	}
	if cmd.Timeline {
		return cmd.alongTime(ctx, c, d, rivals)
	}
	codes := cmd.codes(book, d)
	if len(codes) < 2 {
		return fmt.Errorf("the only possible answer is %q; add another activity, or name a code book that has more", codes[0].Name)
	}
	split, err := cmd.split(c, d, words)
	if err != nil {
		return err
	}
	return publish(ctx, cmd, c, func() (_ []report.Evaluation, err error) {
		source, release := cmd.source(ctx, c, cmd.onnxFileFlag)
		defer release()
		experiment := c.experiment(source, cmd.weights(c), d, codes)
		evaluations := make([]report.Evaluation, len(rivals))
		for i, rival := range rivals {
			if evaluations[i], err = experiment.Evaluate(ctx, rival.recipe, split); err != nil {
				return nil, err
			}
			evaluations[i].Dataset, evaluations[i].Name = cmd.Dataset, rival.name
			if len(rivals) > 1 {
				fmt.Fprintf(c.log, "Recipe %d of %d, %s: %.1f%%\n", i+1, len(rivals), rival.name, 100*evaluations[i].Accuracy)
			}
		}
		return evaluations, nil
	}, report.WriteText, func(w io.Writer, evaluations ...report.Evaluation) error {
		return report.WriteHTML(w, func(p report.Prediction) []byte { return cmd.picture(ctx, p) }, evaluations...)
	})
}

// publish prints what evaluate returns, and writes its page if one is wanted. It
// opens that file first, so that a bad name is refused before the work begins.
func publish[E any](ctx context.Context, cmd *evaluateCmd, c console, evaluate func() ([]E, error), text, html func(io.Writer, ...E) error) (err error) {
	var page *output
	if cmd.HTML != "" {
		if page, err = createOutput(cmd.HTML, cmd.Dataset, cmd.Codebook); err != nil {
			return err
		}
		defer page.Close()
	}
	evaluations, err := evaluate()
	switch {
	case err != nil:
	case !cmd.JSON:
		err = text(c.out, evaluations...)
	case len(cmd.Compare) > 0:
		err = printJSON(c.out, evaluations)
	default:
		err = printJSON(c.out, evaluations[0])
	}
	if err != nil || page == nil {
		return err
	}
	if err = errors.Join(html(page, evaluations...), ctx.Err()); err == nil {
		err = page.commit()
	}
	return unwritten(cmd.HTML, err)
}

// contenders returns the recipes to score. With no examples they must answer from words, and get no motion.
func (cmd *evaluateCmd) contenders(photos bool) ([]contender, error) {
	all, err := contenders(cmd.recipeFlags, cmd.Compare, photos)
	if err != nil {
		return nil, err
	}
	for i, c := range all {
		if err := cmd.checkTimeline(c.recipe); err != nil {
			return nil, err
		}
		if cmd.Shots == nil || *cmd.Shots > 0 || cmd.Timeline {
			continue
		}
		if c.recipe.Classifier != recipes.Words {
			return nil, fmt.Errorf("the recipe %s learns only from examples; use the recipe words, or --shots 1 or more", c.name)
		}
		all[i].recipe.Spec, all[i].recipe.Rate = feature.Words, cmp.Or(c.recipe.Spec.AppearanceRate, c.recipe.Rate)
	}
	return all, nil
}

// picture returns a photo, or the middle of a stretch of video, for the page. A
// file that has gone since its vectors were made gets none.
func (cmd *evaluateCmd) picture(ctx context.Context, p report.Prediction) (jpeg []byte) {
	const side = 480
	switch {
	case cmd.NoPictures:
	case footage.KindOf(p.Path) == footage.Photo:
		jpeg, _ = media.Preview(ctx, p.Path, side)
	case p.Span != nil:
		jpeg, _ = media.FrameAt(ctx, p.Path, (p.Start+p.End)/2, side)
	default:
		info, _ := media.Probe(ctx, p.Path)
		jpeg, _ = media.FrameAt(ctx, p.Path, info.Duration/2, side)
	}
	return jpeg
}
