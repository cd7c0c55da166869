package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/labelfile"
	"egolens/shared/model"
	"egolens/shared/spreadsheet"
)

// exitSkipped is the exit status of an import that finished, but had to skip some files.
const exitSkipped = 3

type importCmd struct {
	Paths []string `arg:"" name:"path" help:"Folders, cards, photos and videos; label files (.csv, .tsv, .xlsx, .eaf, .json); models (.egolens)."`
	userFlags
	Date    diary.Date `placeholder:"2026-03-01" help:"The date of files that hold none."`
	Zone    string     `placeholder:"Europe/Madrid" help:"The time zone that the camera's clock was set to. This machine's, unless given."`
	InPlace bool       `help:"Refer to the files where they are, and make no copies."`
	Again   bool       `help:"Bring back files that were deleted from the Library."`
	Person  string     `group:"Label files" placeholder:"NAME" help:"What a label file calls you, if not by your account's name."`
	Label   string     `group:"Label files" placeholder:"NAME" help:"The column, ELAN tier or Label Studio control that holds the labels."`
	FPS     float64    `group:"Label files" placeholder:"N" help:"The frames a second of a label file that counts frames."`
	NoWords bool       `env:"EGOLENS_NO_WORDS" help:"Propose nothing from words, even if the weights of SigLIP 2 are here."`
	JSON    bool       `help:"Print the result as JSON."`
	extractorFlags
}

func (cmd *importCmd) Run(ctx context.Context, c console) error {
	if err := cmd.Date.Validate(); err != nil && cmd.Date != "" {
		return fmt.Errorf("--date: %w", err)
	}
	fresh := !library.Exists(cmd.Data)
	lib, err := library.Open(ctx, cmd.Data)
	if err != nil {
		return err
	}
	defer lib.Close()
	if fresh && cmd.User != "" {
		owner, err := lib.FindAccount(ctx, "")
		if err := errors.Join(err, lib.As(owner.ID).Rename(ctx, cmd.User)); err != nil {
			return err
		}
	}
	account, err := lib.FindAccount(ctx, cmd.User)
	if err != nil {
		return err
	}

	var result imported
	if err = cmd.importAll(ctx, c, lib, account.ID, &result); err == nil && result.Footage != nil && result.Footage.Failed > 0 {
		err = exitError{exitSkipped, fmt.Errorf("%s not in the Library; do not format the card until you have kept what you want",
			counted(result.Footage.Failed, "file is", "files are"))}
	}
	if cmd.JSON {
		return errors.Join(err, printJSON(c.out, result))
	}
	result.print(c)
	return err
}

// importAll takes footage first, since labels need it, and proposes last, since proposals learn from them.
func (cmd *importCmd) importAll(ctx context.Context, c console, lib *library.Library, account int64, result *imported) error {
	var footage, labels, models []string
	for _, path := range cmd.Paths {
		path = kong.ExpandPath(path)
		switch extension := strings.ToLower(filepath.Ext(path)); {
		case isLabelFile(path):
			labels = append(labels, path)
		case extension == model.Extension:
			models = append(models, path)
		default:
			footage = append(footage, path)
		}
	}
	user := lib.As(account)
	for _, path := range models {
		if err := withFile(path, func(file *os.File) error { return user.ImportModel(ctx, filepath.Base(path), file) }); err != nil {
			return err
		}
		result.Models = append(result.Models, path)
	}
	if len(footage)+len(models) == 0 {
		return cmd.importLabels(ctx, user, labels, result)
	}
	ex, err := cmd.open(ctx, c)
	if err != nil {
		return err
	}
	defer ex.Close()
	if err := cmd.importFootage(ctx, c, lib, account, ex, footage, slices.Concat(labels, models), result); err != nil {
		return err
	}
	if err := cmd.importLabels(ctx, user, labels, result); err != nil || cmd.NoWords {
		return err
	}
	var dates []diary.Date
	if result.Footage != nil {
		dates = result.Footage.Dates
	}
	result.Proposed, err = proposeFor(ctx, c, lib, account, ex, dates)
	return err
}

func (cmd *importCmd) importLabels(ctx context.Context, user library.User, paths []string, result *imported) error {
	for _, path := range paths {
		err := withFile(path, func(file *os.File) error {
			added, err := user.ImportLabels(ctx, library.LabelOptions{
				Date: cmd.Date, Person: cmd.Person, Label: cmd.Label, FrameRate: cmd.FPS,
				Beside: func(name string) (io.ReadCloser, error) { return os.Open(filepath.Join(filepath.Dir(path), name)) },
			}, path, file)
			if err == nil {
				result.Labels = append(result.Labels, labelFile{path, added})
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// isLabelFile goes by a file's name. Cameras write JSON files too, but theirs are not lists.
func isLabelFile(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".json") {
		return labelfile.HasExtension(path)
	}
	var first string
	err := withFile(path, func(file *os.File) error {
		_, err := fmt.Fscanf(io.LimitReader(file, 100), "%s", &first)
		return err
	})
	return err != nil || strings.HasPrefix(strings.TrimPrefix(first, spreadsheet.Mark), "[")
}

// importFootage imports some paths, and gives all footage the vectors that a new model needs.
func (cmd *importCmd) importFootage(ctx context.Context, c console, lib *library.Library, account int64, ex extract.Extractor, paths, except []string, result *imported) error {
	user := lib.As(account)
	if len(paths) > 0 {
		id, err := lib.BeginImport(ctx, account, ingest.Options{Paths: paths, Except: except, Date: cmd.Date, Zone: cmd.Zone, InPlace: cmd.InPlace, Again: cmd.Again})
		if err != nil {
			return err
		}
		if result.Footage, err = finishImport(ctx, c, user, id, ex); err != nil {
			return err
		}
	}
	reports, err := user.Imports(ctx)
	for _, report := range reports {
		if err == nil && len(result.Models) > 0 && report.Stage == ingest.Analysing {
			_, err = watchImport(ctx, c, user, report.ID, ex)
		}
	}
	return err
}

// finishImport runs an import to its end, asking at a terminal for the dates that it lacks.
func finishImport(ctx context.Context, c console, user library.User, id int64, ex extract.Extractor) (*ingest.Report, error) {
	for {
		report, err := watchImport(ctx, c, user, id, ex)
		switch {
		case err != nil:
			return report, fmt.Errorf("%w\nWhat was imported is kept; the same command goes on from there", err)
		case len(report.Undated) == 0 && report.Failed > 0 && report.Added+report.Known+report.Deleted == 0:
			return report, errors.New("no file could be imported")
		case len(report.Undated) == 0:
			return report, nil
		}
		for _, undated := range report.Undated {
			if !isTerminal(c.log) || !term.IsTerminal(int(os.Stdin.Fd())) {
				return report, fmt.Errorf("%s: %s no date; say when they were taken, with --date 2026-03-01", undated.Folder, counted(undated.Files, "file holds", "files hold"))
			}
			date, err := askDate(ctx, c, undated)
			if err != nil {
				return report, err
			}
			if err := user.DateImport(ctx, id, undated.Folder, date); err != nil {
				return report, err
			}
		}
	}
}

func askDate(ctx context.Context, c console, undated ingest.Undated) (diary.Date, error) {
	answers := make(chan diary.Date, 1)
	go func() { // a read from the terminal cannot be cancelled
		defer close(answers)
		for lines := bufio.NewScanner(os.Stdin); ; {
			fmt.Fprintf(c.log, "%s: %s no date. When were they taken (year-month-day)? ", undated.Folder, counted(undated.Files, "file holds", "files hold"))
			if !lines.Scan() {
				return
			}
			if date := diary.Date(strings.TrimSpace(lines.Text())); date.Validate() == nil {
				answers <- date
				return
			}
		}
	}()
	select {
	case date := <-answers:
		return date, date.Validate()
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func withFile(path string, do func(*os.File) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; check the path", err)
	}
	defer file.Close()
	return do(file)
}
