package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"path/filepath"

	"egolens/server/internal/research/batch"
	"egolens/server/internal/research/npy"
	"egolens/shared/recipes"
	"egolens/shared/spreadsheet"
	"egolens/shared/timeline"
)

type extractCmd struct {
	Inputs []string `arg:"" name:"input" help:"Videos, photos and folders of photos."`
	Out    string   `required:"" short:"o" placeholder:"DIR" help:"The folder for each input's STEM.npy and STEM.times.csv."`
	JSON   bool     `help:"Print the list of files as JSON."`
	specFlags
	sourceFlags
}

// extracted says what was written for one input.
type extracted struct {
	Path    string `json:"path"`
	Vectors string `json:"vectors"`
	Times   string `json:"times"`
	Rows    int    `json:"rows"`
	Columns int    `json:"columns"`
}

func (cmd *extractCmd) Run(ctx context.Context, c console) error {
	inputs, err := batch.Find(ctx, cmd.Inputs)
	if err != nil {
		return err
	}
	recipe, err := recipes.Find(cmp.Or(cmd.Recipe, "mmsp-tpmm"), batch.AllPhotos(inputs))
	if err != nil {
		return err
	}
	if err := cmd.apply(&recipe); err != nil {
		return err
	}
	if cmd.Rate != nil {
		err = timeline.Sampling{Rate: *cmd.Rate}.Validate()
	}
	if err := cmp.Or(err, recipe.Spec.Validate()); err != nil {
		return err
	}
	inputs, stems := batch.OutputStems(inputs)

	source, release := cmd.source(ctx, c, cmd.onnxFileFlag)
	defer release()
	b := c.batch(source, recipe)
	files, err := batch.Each(ctx, b, inputs, func(ctx context.Context, in batch.Input) (extracted, error) {
		return writeVectors(ctx, b, in, filepath.Join(cmd.Out, stems[in.Path]))
	})
	if err != nil {
		return err
	}
	if cmd.JSON {
		return cmp.Or(printJSON(c.out, files), b.Err())
	}
	for _, file := range files {
		fmt.Fprintf(c.out, "%s: %d x %d\n", file.Vectors, file.Rows, file.Columns)
	}
	return b.Err()
}

// writeVectors writes stem.npy and stem.times.csv, or neither.
func writeVectors(ctx context.Context, b *batch.Batch, in batch.Input, stem string) (extracted, error) {
	e := extracted{Path: in.Path, Vectors: stem + ".npy", Times: stem + ".times.csv", Columns: b.Recipe.Spec.Len()}
	header := []string{"time"}
	if in.Photos != nil {
		e.Columns, header = b.Recipe.PhotoSpec().Len(), append(header, "path")
	}
	matrixFile, err := createOutput(e.Vectors)
	if err != nil {
		return e, err
	}
	defer matrixFile.Close()
	timesFile, err := createOutput(e.Times)
	if err != nil {
		return e, err
	}
	defer timesFile.Close()

	matrix, times := npy.NewWriter(matrixFile, e.Columns), csv.NewWriter(timesFile)
	_ = times.Write(header) // times.Error reports it
	for r, err := range b.Read(ctx, in) {
		if err != nil {
			return e, err
		}
		row := []string{spreadsheet.Number(r.Time)}
		if in.Photos != nil {
			row = []string{r.Photo.Clock(), spreadsheet.Quote(r.Photo.Path)}
		}
		if err := errors.Join(matrix.Write(r.Vector), times.Write(row)); err != nil {
			return e, unwritten(e.Vectors, err)
		}
		e.Rows++
	}
	times.Flush()
	// The matrix is far the likelier to fail, so it goes first.
	for _, finish := range []func() error{matrix.Close, times.Error, matrixFile.commit, timesFile.commit} {
		if err := finish(); err != nil {
			return e, unwritten(e.Vectors, err)
		}
	}
	return e, nil
}
