package ingest

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// pollEvery is how soon an import that another process left is noticed.
	pollEvery = 2 * time.Second
	// AbandonedAfter is how long an import awaits more uploads before it goes on with those it has.
	AbandonedAfter = 2 * time.Minute
)

// wakeUp has Work look for something to do.
func (im *Importer) wakeUp() {
	select {
	case im.wake <- struct{}{}:
	default:
	}
}

// Work runs every import that no other process is running, until ctx ends.
// Those that had stopped short get another try.
func (im *Importer) Work(ctx context.Context, ex extract.Extractor, log *slog.Logger) {
	var running sync.WaitGroup
	defer running.Wait()
	report := func(err error) {
		if err != nil && ctx.Err() == nil {
			log.Error("an import has stopped", "error", err)
		}
	}
	report(im.db.Write(ctx, store.RetryImports))
	for woken := true; ctx.Err() == nil; {
		if woken {
			report(im.Adopt(ctx))
		}
		ready, err := im.ready(ctx)
		report(err)
		for _, id := range ready {
			unlock, err := im.files.TryLock(lockName(id))
			if report(err); unlock != nil {
				running.Go(func() {
					err := im.run(ctx, id, ex)
					unlock()
					if report(err); err == nil {
						im.wakeUp()
					}
				})
			}
		}
		select {
		case <-ctx.Done():
		case <-im.wake:
			woken = true
		case <-time.After(pollEvery):
			woken = false
		}
	}
}

// ready returns the imports that have work to do.
func (im *Importer) ready(ctx context.Context) ([]int64, error) {
	if err := store.CloseIdleUploads(ctx, im.db, time.Now().Add(-AbandonedAfter), im.underWay()); err != nil {
		return nil, err
	}
	return store.Read(ctx, im.db, store.RunnableImports)
}

// Adopt begins an import for each account and wearer that has recordings which lack vectors
// and belong to no active import. That happens when an import is dismissed, and
// when an imported model needs other vectors.
func (im *Importer) Adopt(ctx context.Context) error {
	orphans := map[int64][]int64{}
	err := im.db.Read(ctx, func(tx store.Tx) error {
		owners, err := store.Owners(tx)
		for i := 0; i < len(owners) && err == nil; i++ {
			if owners[i].Kind != store.StudyOwner {
				orphans[owners[i].ID], err = orphansOf(tx, owners[i].ID)
			}
		}
		return err
	})
	for owner, recordings := range orphans {
		if err == nil && len(recordings) > 0 {
			err = im.db.Write(ctx, func(tx store.Tx) error {
				recordings, err := orphansOf(tx, owner) // another process may have been quicker
				if err != nil || len(recordings) == 0 {
					return err
				}
				adopter := store.Import{Owner: owner, Stage: Analysing, Settings: Options{}.text()}
				if err := im.insert(tx, &adopter, "Footage in the Library"); err != nil {
					return err
				}
				return adopter.Adopt(tx, recordings...)
			})
		}
	}
	return err
}

func orphansOf(tx store.Tx, owner int64) (orphans []int64, err error) {
	needs, err := analysis.NeedsOf(tx, owner)
	if err != nil {
		return nil, err
	}
	active, err := store.ActiveImports(tx, owner)
	if err != nil {
		return nil, err
	}
	recordings, err := store.Recordings(tx, owner, diary.Always)
	for i := 0; i < len(recordings) && err == nil; i++ {
		var backlog []store.Sampling
		if r := recordings[i]; !slices.Contains(active, r.Import) {
			if backlog, err = needs.Backlog(tx, r); len(backlog) > 0 {
				orphans = append(orphans, r.ID)
			}
		}
	}
	return orphans, err
}
