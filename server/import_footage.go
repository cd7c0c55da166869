package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
)

// importRun is an import command that has its extractor.
type importRun struct {
	*importCmd
	console console
	lib     *library.Library
	ex      extract.Extractor
	// except are the files that are read as something other than footage.
	except []string
}

// wearers imports what is allotted to each of a study's wearers.
func (r importRun) wearers(ctx context.Context, lead library.User, wearers []allotment) error {
	for i, w := range wearers {
		if w.Refusal != "" {
			continue
		}
		fmt.Fprintf(r.console.log, "Wearer %s, %d of %d.\n", w.Wearer, i+1, len(wearers))
		id, err := lead.AddWearer(ctx, w.Wearer)
		if err == nil {
			err = r.footage(ctx, lead.Within(id), w.Paths, &wearers[i].imported)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", w.Wearer, err)
		}
	}
	return nil
}

// footage imports some paths, and gives all footage the vectors that a new model needs.
func (r importRun) footage(ctx context.Context, user library.User, paths []string, result *imported) error {
	if len(paths) > 0 {
		id, err := r.lib.BeginImport(ctx, user, ingest.Options{Paths: paths, Except: r.except, Date: r.Date, Zone: r.Zone, InPlace: r.InPlace, Again: r.Again})
		if err != nil {
			return err
		}
		if result.Footage, err = finishImport(ctx, r.console, user, id, r.ex); err != nil {
			return err
		}
	}
	reports, err := user.Imports(ctx)
	for _, report := range reports {
		if err == nil && len(result.Models) > 0 && report.Stage == ingest.Analysing {
			_, err = watchImport(ctx, r.console, user, report.ID, r.ex)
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
