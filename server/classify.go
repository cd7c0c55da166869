package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"egolens/server/internal/network/finetune"
	"egolens/server/internal/research/batch"
	"egolens/server/internal/research/report"
	"egolens/shared/model"
)

type classifyCmd struct {
	Model       string   `arg:"" help:"A model from 'egolens train', the Studio or the Library."`
	Inputs      []string `arg:"" name:"input" help:"Videos, photos and folders of photos."`
	Sensitivity *float64 `placeholder:"N" help:"From -1, quick to say that nothing taught fits, to 1, which never does. The default is the model's own."`
	JSON        bool     `xor:"format" help:"Print the answers as JSON."`
	CSV         bool     `xor:"format" help:"Print the episodes as a table."`
	onnxFileFlag
	sourceFlags
}

func (cmd *classifyCmd) Run(ctx context.Context, c console) error {
	if given := cmd.Sensitivity; given != nil && !(*given >= -1 && *given <= 1) {
		return fmt.Errorf("a sensitivity of %g is out of range; use -1 to 1", *given)
	}
	m, err := cmd.openModel(ctx, c)
	if err != nil {
		return err
	}
	view := cmd.view(c, m)
	inputs, err := batch.Find(ctx, cmd.Inputs)
	if err != nil {
		return err
	}
	source, release := cmd.source(ctx, c, cmd.onnxFileFlag)
	defer release()
	b := c.batch(source, m.Recipe)
	answers, err := batch.Each(ctx, b, inputs, func(ctx context.Context, in batch.Input) (report.Answer, error) {
		return b.Classify(ctx, m.Recording(view), in)
	})
	switch {
	case err != nil:
	case cmd.JSON:
		err = printJSON(c.out, answers)
	case cmd.CSV:
		err = report.WriteAnswersCSV(c.out, answers)
	default:
		err = report.WriteAnswers(c.out, answers, m.KnowsIdle())
	}
	return cmp.Or(err, b.Err())
}

func (cmd *classifyCmd) openModel(ctx context.Context, c console) (*model.Model, error) {
	file, err := os.Open(cmd.Model)
	if err != nil {
		return nil, fmt.Errorf("%w; name a model that 'egolens train' or the Studio saved", err)
	}
	defer file.Close()
	m, err := model.Decode(ctx, file, finetune.NewTuner(cmd.weights(c)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd.Model, err)
	}
	return m, nil
}

// view returns how the model is asked, and says so where that is a setting that its file carries.
func (cmd *classifyCmd) view(c console, m *model.Model) model.View {
	view := m.View
	if view.Streams != "" {
		fmt.Fprintf(c.log, "The model was saved to look at %s only.\n", view.Streams)
	}
	if cmd.Sensitivity != nil {
		view.Sensitivity = *cmd.Sensitivity
	} else if view.Sensitivity != 0 {
		fmt.Fprintf(c.log, "The model was saved with a sensitivity of %.2g; --sensitivity sets another.\n", view.Sensitivity)
	}
	return view
}
