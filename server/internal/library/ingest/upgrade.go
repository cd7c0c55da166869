package ingest

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// droppedAtOnce is how many moments' former vectors one transaction overwrites, while labels wait.
const droppedAtOnce = 60

// Upgrade gives outdated videos the vectors that the Library now learns from, behind all other
// work, and then drops the former ones. It goes on where another call stopped. It reports
// whether every account is done, which one is not while a video of its own is out of reach.
func (im *Importer) Upgrade(ctx context.Context, ex extract.Extractor) (done bool, _ error) {
	accounts, err := store.Read(ctx, im.db, store.Accounts)
	done = true
	for _, account := range accounts {
		upgraded, failure := im.upgradeAccount(ctx, account.ID, extract.InBackground(ex))
		done, err = done && upgraded, errors.Join(err, failure)
	}
	return done && err == nil, err
}

func (im *Importer) upgradeAccount(ctx context.Context, owner int64, ex extract.Extractor) (done bool, _ error) {
	needs, err := store.Read(ctx, im.db, func(tx store.Tx) (analysis.Needs, error) { return analysis.NeedsOf(tx, owner) })
	if err != nil {
		return false, err
	}
	done = true
	for _, id := range needs.Outdated {
		err := im.upgradeVideo(ctx, id, ex)
		if err != nil && !errors.Is(err, store.ErrNoRow) && fault.Of(err) != fault.Unavailable { // deleted meanwhile, or unplugged
			return false, err
		}
		done = done && err == nil
	}
	if !done {
		return false, nil
	}
	return true, im.dropFormer(ctx, owner)
}

func (im *Importer) upgradeVideo(ctx context.Context, id int64, ex extract.Extractor) error {
	t := task{sampling: analysis.LearntSampling(store.Video)}
	files, err := store.Write(ctx, im.db, func(tx store.Tx) (_ []store.File, err error) {
		if err := t.begin(tx, id); err != nil {
			return nil, err
		}
		return t.recording.Files(tx)
	})
	if err != nil {
		return err
	}
	for _, file := range files {
		err := im.sampleFile(ctx, t, file.ID, ex, func(store.Tx, int) error { return nil })
		if _, isDamaged := errors.AsType[damaged](err); isDamaged { // its import has reported that
			err = cmp.Or(ctx.Err(), im.db.Read(ctx, func(tx store.Tx) error { return im.stillAt(tx, file) }))
		}
		if err != nil {
			return err
		}
	}
	defer im.wakeUp() // should it have gained a moment, that needs the other vectors too
	return im.finish(ctx, t)
}

// dropFormer deletes an account's vectors of analysis.FormerVideo, unless a model that it has loaded needs them.
func (im *Importer) dropFormer(ctx context.Context, owner int64) error {
	recordings, err := store.Read(ctx, im.db, func(tx store.Tx) ([]store.Recording, error) { return store.Recordings(tx, owner, diary.Always) })
	if err != nil {
		return err
	}
	for _, r := range recordings {
		if r.Kind != store.Video {
			continue
		}
		moments, err := store.Read(ctx, im.db, func(tx store.Tx) ([]store.Moment, error) { return analysis.FormerVideo.Moments(tx, r, true) })
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(moments, droppedAtOnce) {
			needed, err := store.Write(ctx, im.db, func(tx store.Tx) (bool, error) {
				needs, err := analysis.NeedsOf(tx, owner)
				if err != nil || slices.Contains(needs.Samplings(store.Video), analysis.FormerVideo) {
					return true, err
				}
				return false, analysis.FormerVideo.Drop(tx, r, batch)
			})
			if err != nil || needed {
				return err
			}
		}
	}
	return nil
}
