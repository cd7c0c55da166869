package main

import (
	"context"
	"errors"
	"io"
	"slices"

	"egolens/server/internal/library"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

type exportCmd struct {
	userFlags
	Format       string     `enum:"csv,minutes,epochs,oxford,elan,dataset,model" default:"csv" help:"csv (episodes), minutes (per day), epochs, oxford, elan, dataset (for evaluate) or model."`
	Out          string     `short:"o" type:"path" placeholder:"FILE" help:"Write to this file, not to standard output."`
	From         diary.Date `placeholder:"2026-03-01" help:"The first day."`
	To           diary.Date `placeholder:"2026-03-07" help:"The last day."`
	Epoch        int        `default:"30" placeholder:"SECONDS" help:"The length of each row of epochs (${default})."`
	LabelledOnly bool       `help:"Leave out the models' proposals."`
	Pictures     bool       `help:"With dataset: write a ZIP file that holds the labelled footage too."`
	Obscured     bool       `help:"With --pictures: blur them beyond recognising a face or reading a screen."`
	Level        int        `placeholder:"N" help:"Cut each activity to this many levels of the code book."`
	ValidWear    *float64   `placeholder:"MINUTES" help:"With minutes: add a column that says whether each day has this much wear. A study has its own rule, unless this is given."`
	Study        string     `placeholder:"NAME" help:"Export all wearers of this study."`
	Blind        bool       `help:"With --study and csv: give each blind coder's own labels, and the model's, in place of those that count."`
	Kind         string     `enum:",photos,video,words" default:"" help:"With model: photos, video or words, if several have been learnt."`
}

func (cmd *exportCmd) Run(ctx context.Context, c console) error {
	if cmd.Out == "" && isTerminal(c.out) && (cmd.export().IsArchive() || cmd.Format == "model") {
		return errors.New("this export is not text; name a file with --out")
	}
	lib, err := openLibrary(ctx, cmd.Data)
	if err != nil {
		return err
	}
	defer lib.Close()
	user, err := cmd.user(ctx, lib)
	if err != nil {
		return err
	}
	if cmd.Out == "" {
		return cmd.write(ctx, c.out, user)
	}

	file, err := createOutput(cmd.Out)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := cmd.write(ctx, file, user); err != nil {
		return unwritten(cmd.Out, err)
	}
	return unwritten(cmd.Out, file.commit())
}

func (cmd *exportCmd) user(ctx context.Context, lib *library.Library) (library.User, error) {
	if cmd.Study != "" {
		return lib.LeadOf(ctx, cmd.Study, cmd.User)
	}
	account, err := lib.FindAccount(ctx, cmd.User)
	return lib.As(account.ID), err
}

func (cmd *exportCmd) export() library.Export {
	return library.Export{
		Period: library.Period{From: cmd.From, To: cmd.To}, WholeStudy: cmd.Study != "",
		Format: cmd.Format, Epoch: cmd.Epoch, LabelledOnly: cmd.LabelledOnly, Pictures: cmd.Pictures,
		Blind: cmd.Blind, Obscured: cmd.Obscured, Level: cmd.Level, ValidWear: cmd.ValidWear,
	}
}

func (cmd *exportCmd) write(ctx context.Context, w io.Writer, user library.User) error {
	if cmd.Format != "model" {
		return user.Export(ctx, w, cmd.export())
	}

	all, err := user.Models(ctx)
	learnt := func(kinds ...store.Kind) []library.Model {
		return slices.DeleteFunc(slices.Clone(all), func(m library.Model) bool { return m.Imported || !slices.Contains(kinds, m.Kind) })
	}
	models := learnt(store.Photos, store.Video)
	if cmd.Kind != "" {
		models = learnt(store.Kind(cmd.Kind))
	}
	if len(models) == 0 { // the model of words serves both photos and video
		models = learnt(store.Words)
	}
	switch {
	case err != nil:
		return err
	case len(models) == 0:
		return errors.New("no model has been learnt yet; label at least two activities first")
	case len(models) > 1:
		return errors.New("there is a model for photos and one for video; choose with --kind")
	}
	file, err := user.ModelFile(ctx, models[0].ID)
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}
