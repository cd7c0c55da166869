// Package library keeps people's footage, labels and models on the server's disk.
//
// Footage is reached only through a User, whose methods check access
// themselves: what is not one's own, shared with one or in one's study is
// fault.NotFound, for an administrator too. Times are Unix milliseconds.
package library

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/index"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/learner"
	"egolens/server/internal/library/playback"
	"egolens/server/internal/library/store"
	"egolens/shared/feature"
)

// folderName is where a Library lies in a data folder.
const folderName = "library"

// Library is the library in one data folder. Several processes may have it open.
type Library struct {
	db      *store.DB
	files   disk.Folder
	imports *ingest.Importer
	index   *index.Indexer
	learner *learner.Learner
	player  *playback.Player
}

// Exists reports whether a data folder holds a Library.
func Exists(data string) bool {
	_, err := os.Stat(filepath.Join(data, folderName, store.FileName))
	return err == nil
}

// Open opens the Library in a data folder. If there is none, it makes one with
// an unclaimed administrator's account named owner.
func Open(ctx context.Context, data string) (*Library, error) {
	folder, err := filepath.Abs(filepath.Join(data, folderName))
	if err != nil {
		return nil, err
	}
	files := disk.Folder(folder)
	unlock, err := files.Lock(ctx, "open") // one process migrates
	if err != nil {
		return nil, fmt.Errorf("the Library cannot be kept in %s: %w; choose another folder with --data", data, err)
	}
	defer unlock()
	db, err := openDatabase(ctx, files)
	if err != nil {
		return nil, fmt.Errorf("the Library in %s cannot be opened: %w", data, err)
	}
	if err := db.Write(ctx, store.EnsureAccount); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	l := &Library{db: db, files: files, imports: ingest.New(db, files), learner: learner.New(db, files), player: playback.New(db, files)}
	l.index = index.New(db, files, l.proposeFor)
	l.updateRoster(ctx)
	return l, nil
}

// openDatabase makes no new database beside old footage, which imports would
// take for their own leftovers and remove.
func openDatabase(ctx context.Context, files disk.Folder) (*store.DB, error) {
	footage, _ := os.ReadDir(files.Path(store.FootageFolder))
	info, err := os.Stat(files.Path(store.FileName))
	if len(footage) > 0 && (err != nil || info.Size() == 0) {
		return nil, store.ErrDamaged
	}
	return store.Open(ctx, files.Path(store.FileName))
}

// Close closes the Library. Work must have returned.
func (l *Library) Close() error {
	l.player.Close()
	return l.db.Close()
}

// DB returns the database, in which package account keeps passwords, sessions and sign-in links.
func (l *Library) DB() *store.DB { return l.db }

// Work does the Library's background work until ctx ends: imports, whichever
// process began them, learning, deletions that were cut short, the upgrade of
// videos that version 0.1.0 analysed and, once the extractor has the weights, indexing.
func (l *Library) Work(ctx context.Context, ex extract.Watched, log *slog.Logger) {
	var workers sync.WaitGroup
	defer workers.Wait()
	repeat := func(failure string, first, every time.Duration, do func() error) {
		workers.Go(func() {
			for wait := first; ; wait = every {
				select {
				case <-ctx.Done():
					return
				case <-time.After(wait):
				}
				if err := do(); err != nil && ctx.Err() == nil {
					log.Error(failure, "error", err)
				}
			}
		})
	}
	revisions := map[int64]int64{}
	repeat("proposals could not be renewed", learner.Quiet, learner.Quiet, func() error { return l.learner.Sweep(ctx, revisions) })
	repeat("a deletion could not be finished", 0, time.Minute, func() error { return errors.Join(l.finishWithdrawals(ctx), l.finishDeletions(ctx, 0)) })
	repeat("pictures could not be indexed", 0, indexEvery, withTower(ctx, ex, feature.PictureTower, func() error {
		return l.index.Pictures(ctx, ex, 0, store.Indexed)
	}))
	repeat("activities' words could not be read", 0, indexEvery, withTower(ctx, ex, feature.TextTower, func() error {
		return l.index.Phrases(ctx, ex, 0)
	}))
	upgraded := false
	repeat("videos could not be given their new vectors", 0, time.Minute, func() (err error) {
		if !upgraded {
			upgraded, err = l.imports.Upgrade(ctx, ex)
		}
		return err
	})
	l.imports.Work(ctx, ex, log)
}

// User is the Library as one account may use it, or one wearer at a lead's desk.
type User struct {
	lib *Library
	id  int64
	// within is the study or wearer that the user works on, or 0 for their own things.
	within int64
	// obscured has all pictures blurred. byCommand is for the log.
	obscured, byCommand bool
}

// As returns the Library as an account may use it.
func (l *Library) As(account int64) User { return User{lib: l, id: account} }

// Within returns the user at work on a study, or on one of its wearers. Wherever a method speaks of
// one's own footage it then means the wearer's, and the code book and models are the study's.
// This gives no right: each method checks the user's role.
func (u User) Within(owner int64) User {
	u.within = owner
	return u
}

// Obscured returns the user with every picture blurred, to show or export them so.
func (u User) Obscured() User {
	u.obscured = true
	return u
}
