// Package index gives pictures and phrases the vectors by which they are compared.
//
// A picture's vector is costly, so a recording is first named: a few pictures of
// each event are indexed, and it gets its proposals. The rest follow, behind all
// other work. All state is in the database and each step is safe to repeat, so
// any process can go on where another stopped.
package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/search"
	"egolens/server/internal/library/store"
	"egolens/shared/feature"
)

// atOnce is how many pictures or phrases one step takes. It bounds the work that a
// kill loses, and how long a new import waits for its turn.
const atOnce = 32

// Indexer indexes every account of a Library.
type Indexer struct {
	db      *store.DB
	locks   disk.Folder
	reached func(context.Context, store.Recording) error
}

// New returns an indexer, which calls reached each time a recording reaches a stage.
func New(db *store.DB, locks disk.Folder, reached func(context.Context, store.Recording) error) *Indexer {
	return &Indexer{db, locks, reached}
}

// Progress says how much of an owner's footage is in the index.
func Progress(tx store.Tx, owner int64) (store.IndexProgress, error) {
	return store.IndexProgressOf(tx, owner, videoStride)
}

// Pictures brings every recording whose import has analysed it to a stage. An owner of 0 stands for all.
func (ix *Indexer) Pictures(ctx context.Context, ex extract.Extractor, owner int64, goal store.IndexStage) error {
	for {
		var (
			r     store.Recording
			stage store.IndexStage
		)
		err := ix.db.Read(ctx, func(tx store.Tx) (err error) {
			r, stage, err = store.NextToIndex(tx, owner, goal, analysis.Appearance)
			return err
		})
		if errors.Is(err, store.ErrNoRow) {
			return nil
		} else if err != nil {
			return err
		}
		// A row that has gone means a deletion: look again at what is left to do.
		if err := ix.step(ctx, ex, r, stage); err != nil && !errors.Is(err, store.ErrNoRow) {
			return err
		}
	}
}

// step indexes some of the pictures that a recording lacks for a stage or, if there are none, moves it there.
func (ix *Indexer) step(ctx context.Context, ex extract.Extractor, r store.Recording, stage store.IndexStage) error {
	unlock, err := ix.locks.Lock(ctx, fmt.Sprint("index-", r.Owner)) // two processes would take the same pictures
	if err != nil {
		return err
	}
	defer unlock()
	moments, err := store.Read(ctx, ix.db, func(tx store.Tx) ([]store.Moment, error) { return lacking(tx, r, stage) })
	if err != nil {
		return err
	}
	if len(moments) == 0 {
		err := ix.db.Write(ctx, func(tx store.Tx) error { return cmp.Or(r.CountIndexed(tx, analysis.Index), r.ReachStage(tx, stage)) })
		if err != nil {
			return err
		}
		return ix.reached(ctx, r)
	}

	if moments = moments[:min(atOnce, len(moments))]; stage == store.Indexed {
		ex = extract.InBackground(ex)
	}
	vectors, err := analysis.ThumbnailVectors(ctx, ix.db, ex, analysis.Index.Spec, moments)
	if err != nil {
		return err
	}
	return ix.db.Write(ctx, func(tx store.Tx) error {
		_, err := analysis.Index.Register(tx)
		for i, m := range moments {
			err = cmp.Or(err, analysis.Index.Save(tx, m.ID, feature.Sample{Vector: vectors[i]}), search.Add(tx, m.ID, vectors[i]))
		}
		return cmp.Or(err, r.CountIndexed(tx, analysis.Index))
	})
}

// Phrases gives a vector to each phrase that an owner's activities need. An owner of 0 stands for all.
func (ix *Indexer) Phrases(ctx context.Context, ex extract.Extractor, owner int64) error {
	for {
		phrases, err := store.Read(ctx, ix.db, func(tx store.Tx) ([]store.Phrase, error) { return store.UnreadPhrases(tx, owner, atOnce) })
		if err != nil || len(phrases) == 0 {
			return err
		}
		if len(phrases) == atOnce { // a whole code book must not hold up someone's camera
			ex = extract.InBackground(ex)
		}
		texts := make([]string, len(phrases))
		for i, phrase := range phrases {
			texts[i] = phrase.Text
		}
		vectors, err := extract.Phrases(ctx, ex, texts)
		if err != nil {
			return err
		}
		err = ix.db.Write(ctx, func(tx store.Tx) (err error) {
			for i, phrase := range phrases {
				err = cmp.Or(err, phrase.Save(tx, vectors[i]))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}
