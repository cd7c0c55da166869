package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"egolens/server/internal/library"
	"egolens/shared/diary"
	"egolens/shared/labelfile"
	"egolens/shared/model"
	"egolens/shared/spreadsheet"
)

// exitSkipped is the exit status of an import that finished, but had to skip some files.
const exitSkipped = 3

type importCmd struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Folders, cards, photos and videos; label files (.csv, .tsv, .xlsx, .eaf, .json); models (.egolens)."`
	userFlags
	Date        diary.Date `placeholder:"2026-03-01" help:"The date of files that hold none."`
	Zone        string     `placeholder:"Europe/Madrid" help:"The time zone that the camera's clock was set to. This machine's, unless given."`
	InPlace     bool       `help:"Refer to the files where they are, and make no copies."`
	Again       bool       `help:"Bring back files that were deleted from the Library."`
	Person      string     `group:"Label files" placeholder:"NAME" help:"What a label file calls you, if not by your account's name."`
	Label       string     `group:"Label files" placeholder:"NAME" help:"The column, ELAN tier or Label Studio control that holds the labels."`
	FPS         float64    `group:"Label files" placeholder:"N" help:"The frames a second of a label file that counts frames."`
	Sensor      []string   `sep:"none" placeholder:"FILE" help:"A table of times and values, such as an accelerometer's."`
	Study       string     `group:"Studies" placeholder:"NAME" help:"Import into this study, from a folder for each wearer or a label table with a person column. The study is made if need be."`
	Wearer      string     `group:"Studies" placeholder:"CODE" help:"Give everything to this one wearer."`
	WearerFirst bool       `group:"Studies" help:"From now on, hide new footage from the study's team until its wearer has released it."`
	Preview     bool       `group:"Studies" help:"Only show who would get what."`
	NoWords     bool       `env:"EGOLENS_NO_WORDS" help:"Propose nothing from words, even if the weights of SigLIP 2 are here."`
	JSON        bool       `help:"Print the result as JSON."`
	extractorFlags
}

func (cmd *importCmd) Run(ctx context.Context, c console) error {
	if err := cmd.Date.Validate(); err != nil && cmd.Date != "" {
		return fmt.Errorf("--date: %w", err)
	}
	switch {
	case len(cmd.Paths)+len(cmd.Sensor) == 0:
		return errors.New("there is nothing to import; name a folder or a file")
	case cmd.Study == "" && (cmd.Wearer != "" || cmd.WearerFirst || cmd.Preview):
		return errors.New("--wearer, --wearer-first and --preview are for a study; name it with --study")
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

	var result imported
	if cmd.Study != "" {
		err = cmd.importStudy(ctx, c, lib, cmd.sort(), &result)
	} else {
		var account library.Account
		if account, err = lib.FindAccount(ctx, cmd.User); err != nil {
			return err
		}
		err = cmd.importAll(ctx, c, lib, lib.As(account.ID), cmd.sort(), &result)
	}
	if missing := result.missing(); err == nil && missing > 0 && !cmd.Preview {
		err = exitError{exitSkipped, fmt.Errorf("%s not in the Library; do not format the card until you have kept what you want",
			counted(missing, "file is", "files are"))}
	}
	if cmd.JSON {
		return errors.Join(err, printJSON(c.out, result))
	}
	result.print(c)
	return err
}

// sorted is the command's paths by what they are.
type sorted struct{ footage, labels, models, sensors []string }

func (cmd *importCmd) sort() sorted {
	var files sorted
	for _, path := range cmd.Sensor {
		files.sensors = append(files.sensors, kong.ExpandPath(path))
	}
	for _, path := range cmd.Paths {
		path = kong.ExpandPath(path)
		switch extension := strings.ToLower(filepath.Ext(path)); {
		case isLabelFile(path):
			files.labels = append(files.labels, path)
		case extension == model.Extension:
			files.models = append(files.models, path)
		default:
			files.footage = append(files.footage, path)
		}
	}
	return files
}

// importAll takes footage first, since labels need it, and proposes last, since
// proposals learn from them. It also gives result.Wearers what is allotted to them.
func (cmd *importCmd) importAll(ctx context.Context, c console, lib *library.Library, user library.User, files sorted, result *imported) error {
	if err := cmd.importExtras(ctx, user, files, result); err != nil {
		return err
	}
	if len(files.footage)+len(files.models)+len(result.Wearers) == 0 {
		return cmd.importLabels(ctx, user, files.labels, result)
	}
	ex, err := cmd.open(ctx, c)
	if err != nil {
		return err
	}
	defer ex.Close()
	run := importRun{cmd, c, lib, ex, slices.Concat(files.labels, files.models, files.sensors)}
	if err := run.footage(ctx, user, files.footage, result); err != nil {
		return err
	}
	if err := run.wearers(ctx, user, result.Wearers); err != nil {
		return err
	}
	if err := cmd.importLabels(ctx, user, files.labels, result); err != nil || cmd.NoWords {
		return err
	}
	if proposing, err := nameEvents(ctx, c, user, ex); !proposing || cmd.Study != "" {
		return err
	}
	var dates []diary.Date
	if result.Footage != nil {
		dates = result.Footage.Dates
	}
	result.Proposed, err = proposedOn(ctx, user, dates)
	return err
}

// importExtras imports the models and the sensors.
func (cmd *importCmd) importExtras(ctx context.Context, user library.User, files sorted, result *imported) error {
	for _, path := range files.models {
		if err := withFile(path, func(file *os.File) error { return user.ImportModel(ctx, filepath.Base(path), file) }); err != nil {
			return err
		}
		result.Models = append(result.Models, path)
	}
	for _, path := range files.sensors {
		var added library.Sensor
		if err := withFile(path, func(file *os.File) (err error) { added, err = user.ImportSensor(ctx, path, cmd.Zone, file); return err }); err != nil {
			return err
		}
		result.Sensors = append(result.Sensors, added)
	}
	return nil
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

func withFile(path string, do func(*os.File) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; check the path", err)
	}
	defer file.Close()
	return do(file)
}
