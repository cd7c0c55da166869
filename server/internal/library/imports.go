package library

import (
	"context"
	"errors"
	"io"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/exchange"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/table"
)

// BeginImport begins an import of uploads, which Work carries out. It takes no
// options.Paths: the server's disk also holds other people's footage.
func (u User) BeginImport(ctx context.Context, options ingest.Options) (int64, error) {
	if len(options.Paths) > 0 {
		return 0, fault.Forbidden.Errorf("folders on the server are imported there, with egolens import; or upload the files")
	}
	return u.lib.imports.Begin(ctx, u.id, options)
}

// BeginImport begins an import from this machine's disk into an account. It is
// for whoever runs commands here, who can read that disk anyway.
func (l *Library) BeginImport(ctx context.Context, account int64, options ingest.Options) (int64, error) {
	return l.imports.Begin(ctx, account, options)
}

// Upload adds a file to an import. Its name may hold folders.
func (u User) Upload(ctx context.Context, id int64, name string, size int64, file io.Reader) error {
	return u.lib.imports.Upload(ctx, u.id, id, name, size, file)
}

// ResumeImport says that the uploads are complete, or that a stopped import should try again.
func (u User) ResumeImport(ctx context.Context, id int64) error {
	return u.lib.imports.Resume(ctx, u.id, id)
}

// RunImport takes an import as far as it can go, without waiting for Work.
func (u User) RunImport(ctx context.Context, id int64, ex extract.Extractor) error {
	return u.lib.imports.Run(ctx, u.id, id, ex)
}

// DateImport gives the date of one of an import's undated folders.
func (u User) DateImport(ctx context.Context, id int64, folder string, date diary.Date) error {
	return u.lib.imports.Date(ctx, u.id, id, folder, date)
}

// DismissImport stops an import and forgets its report. What it has added stays.
func (u User) DismissImport(ctx context.Context, id int64) error {
	return u.lib.imports.Dismiss(ctx, u.id, id)
}

// Imports reports on one's imports, the newest first.
func (u User) Imports(ctx context.Context) ([]ingest.Report, error) {
	return u.lib.imports.Reports(ctx, u.id)
}

// LabelsImported says what became of a label file's rows.
type LabelsImported struct {
	Edit  int64 `json:"edit"`
	Added int   `json:"added"`
	// Skipped gives the reason for each other row.
	Skipped []string `json:"skipped"`
}

// ImportLabels reads episodes, epochs, an Oxford table, an ELAN file or a
// dataset table onto one's own footage, as one edit.
func (u User) ImportLabels(ctx context.Context, name string, file io.Reader) (LabelsImported, error) {
	return u.ImportLabelsOn(ctx, "", name, file)
}

// ImportLabelsOn is ImportLabels with a date for the rows that have none.
func (u User) ImportLabelsOn(ctx context.Context, date diary.Date, name string, file io.Reader) (LabelsImported, error) {
	data, err := io.ReadAll(io.LimitReader(file, table.MaxBytes+1))
	if err != nil {
		return LabelsImported{}, err
	}
	labels, err := store.View(ctx, u.lib.db, func(tx store.Tx) (exchange.Labels, error) {
		me, err := u.account(tx)
		if err != nil {
			return exchange.Labels{}, err
		}
		return exchange.Read(tx, exchange.Target{Owner: u.id, Person: me.Name, Date: date}, name, data)
	})
	if _, bad := errors.AsType[*exchange.FileError](err); bad {
		return LabelsImported{}, fault.Invalid.Errorf("%w", err)
	} else if err != nil {
		return LabelsImported{}, err
	}
	if len(labels.Rows) == 0 {
		return LabelsImported{}, fault.Invalid.Errorf("%s gave no label: %s", name, append(labels.Skipped, "it has no rows; check the file")[0])
	}

	edit := Edit{Verb: Label, Force: true}
	for _, row := range labels.Rows {
		if last := len(edit.Marks) - 1; last >= 0 && edit.Marks[last].End == row.Start && edit.Marks[last].Activity == row.Value {
			edit.Marks[last].End = row.End
		} else {
			edit.Marks = append(edit.Marks, Mark{row.Span, row.Value})
		}
	}
	id, err := u.Edit(ctx, edit)
	return LabelsImported{id, len(labels.Rows), labels.Skipped}, err
}
