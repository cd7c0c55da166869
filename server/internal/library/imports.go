package library

import (
	"context"
	"io"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// BeginImport begins an import of uploads, which Work carries out. It takes no
// options.Paths: the server's disk also holds other people's footage.
func (u User) BeginImport(ctx context.Context, options ingest.Options) (int64, error) {
	if len(options.Paths) > 0 {
		return 0, fault.Forbidden.Errorf("folders on the server are imported there, with egolens import; or upload the files")
	}
	return u.beginImport(ctx, options)
}

// BeginImport begins an import from this machine's disk for a user. It is
// for whoever runs commands here, who can read that disk anyway.
func (l *Library) BeginImport(ctx context.Context, u User, options ingest.Options) (int64, error) {
	return u.beginImport(ctx, options)
}

func (u User) beginImport(ctx context.Context, options ingest.Options) (int64, error) {
	s, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (standing, error) { return u.mayWithFootage(tx, importFootage) })
	switch {
	case err != nil:
		return 0, err
	case s.role != self && options.Again:
		return 0, fault.Invalid.Errorf("what was deleted from a study is never brought back; import without that option")
	}
	return u.lib.imports.Begin(ctx, s.ID, options)
}

// withImport calls do with an import's owner, if the user may import for them.
func (u User) withImport(ctx context.Context, id int64, do func(owner int64) error) error {
	s, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (standing, error) {
		row, err := store.FindImport(tx, id)
		if err != nil {
			return standing{}, err
		}
		return u.mayWith(tx, row.Owner, importFootage)
	})
	if err != nil {
		return err
	}
	return do(s.ID)
}

// Upload adds a file to an import. Its name may hold folders.
func (u User) Upload(ctx context.Context, id int64, name string, size int64, file io.Reader) error {
	return u.withImport(ctx, id, func(owner int64) error { return u.lib.imports.Upload(ctx, owner, id, name, size, file) })
}

// ResumeImport says that the uploads are complete, or that a stopped import should try again.
func (u User) ResumeImport(ctx context.Context, id int64) error {
	return u.withImport(ctx, id, func(owner int64) error { return u.lib.imports.Resume(ctx, owner, id) })
}

// RunImport takes an import as far as it can go, without waiting for Work.
func (u User) RunImport(ctx context.Context, id int64, ex extract.Extractor) error {
	return u.withImport(ctx, id, func(owner int64) error {
		if err := u.lib.imports.Run(ctx, owner, id, ex); err != nil {
			return err
		}
		// A video that was copied anew holds again the time that was deleted from it.
		reports, err := u.lib.imports.Reports(ctx, owner)
		if slices.ContainsFunc(reports, func(r ingest.Report) bool { return r.ID == id && r.Mended > 0 }) {
			return u.lib.finishDeletions(ctx, owner)
		}
		return err
	})
}

// DateImport gives the date of one of an import's undated folders.
func (u User) DateImport(ctx context.Context, id int64, folder string, date diary.Date) error {
	return u.withImport(ctx, id, func(owner int64) error { return u.lib.imports.Date(ctx, owner, id, folder, date) })
}

// DismissImport stops an import and forgets its report. What it has added stays.
func (u User) DismissImport(ctx context.Context, id int64) error {
	return u.withImport(ctx, id, func(owner int64) error { return u.lib.imports.Dismiss(ctx, owner, id) })
}

// Imports reports on one's imports, or on all of a study's, the newest first.
func (u User) Imports(ctx context.Context) ([]ingest.Report, error) {
	s, err := u.check(ctx, importFootage)
	if err != nil {
		return nil, err
	}
	return u.lib.imports.Reports(ctx, s.ID)
}
