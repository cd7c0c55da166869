package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"egolens/server/internal/research/dataset"
	"egolens/shared/codebook"
	"egolens/shared/recipes"
)

// datasetFlags say how to read a dataset.
type datasetFlags struct {
	Media    string           `group:"Dataset" type:"existingdir" placeholder:"DIR" help:"The footage's folder, if not the labels' own."`
	Label    string           `group:"Dataset" placeholder:"NAME" help:"The column, ELAN tier or Label Studio control that holds the labels."`
	FPS      float64          `group:"Dataset" placeholder:"N" help:"The frames a second of a label file that counts frames."`
	Only     []dataset.Filter `group:"Dataset" sep:"none" placeholder:"COLUMN=VALUES" help:"Keep some rows, as in person=p1,p4..p9. May be repeated."`
	Codebook string           `group:"Dataset" placeholder:"NAME|FILE" help:"Keep the activities of a code book, and take their words from it: everyday, adl, lena, fppa, ntcir12 or a file."`
	Level    uint8            `group:"Dataset" placeholder:"N" help:"Label by the code book's categories at this depth; 1 is the widest."`
	Timeline bool             `group:"Dataset" help:"Learn from whole videos, in which the time between the rows is no activity. The recipe is then timeline, unless --recipe names another."`
}

// datasetVars has what the help of a dataset's argument refers to.
var datasetVars = kong.Vars{
	"dataset": "A folder with one subfolder an activity, a table with path and label, or the labels of ELAN, BORIS, Label Studio, ADL, NTCIR-12 or EPIC-KITCHENS.",
}

// book returns the code book, or nil if none is named.
func (f datasetFlags) book() (*codebook.Book, error) {
	switch {
	case f.Codebook != "":
		book, err := openCodebook(f.Codebook)
		return &book, err
	case f.Level > 0:
		return nil, errors.New("--level needs a hierarchy; name one with --codebook")
	}
	return nil, nil
}

// read returns the dataset at path, and shows its warnings. words says that the recipe is one for words.
func (f datasetFlags) read(ctx context.Context, c console, path string, book *codebook.Book, words bool) (*dataset.Dataset, error) {
	options := dataset.Options{
		Media: f.Media, Label: f.Label, FrameRate: f.FPS, Only: f.Only, Codebook: book, Level: int(f.Level), Words: words, Timeline: f.Timeline,
	}
	d, err := dataset.Read(ctx, path, options)
	if err != nil {
		return nil, err
	}
	for _, warning := range d.Warnings {
		c.warn(warning)
	}
	return d, nil
}

// checkTimeline reports why --timeline, if it is given, cannot go with a recipe.
func (f datasetFlags) checkTimeline(r recipes.Recipe) error {
	plain, err := recipes.Find(r.Name, r.ForPhotos())
	plain.Spec, plain.Rate, plain.Classifier = r.Spec, r.Rate, recipes.SVM
	if f.Timeline && r != plain {
		return errors.New("--timeline always trains an SVM of its own, and takes only the networks, streams and rate from a recipe; leave out the other settings")
	}
	return err
}

// codes returns the activities that words stand for: the code book's at --level, or else the dataset's labels.
func (f datasetFlags) codes(book *codebook.Book, d *dataset.Dataset) (codes []codebook.Code) {
	if book != nil {
		return book.AtLevel(int(f.Level)).Codes
	}
	for _, label := range slices.Compact(slices.Sorted(slices.Values(d.Labels()))) {
		codes = append(codes, codebook.Code{Name: label})
	}
	return codes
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
