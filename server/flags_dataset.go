package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"egolens/server/internal/research/dataset"
	"egolens/shared/codebook"
)

// datasetFlags name a dataset and say how to read it.
type datasetFlags struct {
	Dataset  string           `arg:"" help:"A folder with one subfolder an activity, a table with path and label, or the labels of ELAN, BORIS, Label Studio, ADL, NTCIR-12 or EPIC-KITCHENS."`
	Media    string           `group:"Dataset" type:"existingdir" placeholder:"DIR" help:"The footage's folder, if not the labels' own."`
	Label    string           `group:"Dataset" placeholder:"NAME" help:"The column, ELAN tier or Label Studio control that holds the labels."`
	FPS      float64          `group:"Dataset" placeholder:"N" help:"The frames a second of a label file that counts frames."`
	Only     []dataset.Filter `group:"Dataset" sep:"none" placeholder:"COLUMN=VALUES" help:"Keep some rows, as in person=p1,p4..p9. May be repeated."`
	Codebook string           `group:"Dataset" placeholder:"NAME|FILE" help:"Keep the activities of a code book: everyday, adl, lena, fppa, ntcir12 or a file."`
	Level    uint8            `group:"Dataset" placeholder:"N" help:"Label by the code book's categories at this depth; 1 is the widest."`
}

// read returns the dataset, and shows its warnings.
func (f datasetFlags) read(ctx context.Context, c console) (*dataset.Dataset, error) {
	options := dataset.Options{Media: f.Media, Label: f.Label, FrameRate: f.FPS, Only: f.Only, Level: int(f.Level)}
	if f.Codebook != "" {
		book, err := openCodebook(f.Codebook)
		if err != nil {
			return nil, err
		}
		options.Codebook = &book
	} else if f.Level > 0 {
		return nil, errors.New("--level needs a hierarchy; name one with --codebook")
	}
	d, err := dataset.Read(ctx, f.Dataset, options)
	if err != nil {
		return nil, err
	}
	for _, warning := range d.Warnings {
		c.warn(warning)
	}
	return d, nil
}

func openCodebook(name string) (codebook.Book, error) {
	book, unknown := codebook.Find(name)
	if unknown == nil {
		return book, nil
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return book, fmt.Errorf("%w, or name a file", unknown)
	} else if err != nil {
		return book, err
	}
	defer file.Close()
	return codebook.Read(name, file)
}
