package library

import (
	"context"
	"io"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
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
	if err := u.lib.imports.Run(ctx, u.id, id, ex); err != nil {
		return err
	}
	// A video that was copied anew holds again the time that was deleted from it.
	reports, err := u.Imports(ctx)
	if slices.ContainsFunc(reports, func(r ingest.Report) bool { return r.ID == id && r.Mended > 0 }) {
		return u.lib.finishDeletions(ctx, u.id)
	}
	return err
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
