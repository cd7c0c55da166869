// Package learner trains each account's models on its labels, and has them
// propose labels for the rest of its footage.
package learner

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// maxTrainings bounds the memory that training takes, however many people correct at once.
	maxTrainings = 2
	// Quiet is how long an account's labels rest before all its days are proposed anew.
	Quiet = 10 * time.Second
)

// Learner learns for every account of a Library.
type Learner struct {
	db    *store.DB
	locks disk.Folder
	turns *semaphore.Weighted
}

// New returns a learner.
func New(db *store.DB, locks disk.Folder) *Learner {
	return &Learner{db, locks, semaphore.NewWeighted(maxTrainings)}
}

// Stale reports whether Refresh would do anything for these recordings of an account.
func Stale(tx store.Tx, owner int64, recordings []store.Recording) (bool, error) {
	s, err := readState(tx, owner)
	return slices.ContainsFunc(recordings, s.stale), err
}

// Refresh learns from an account's latest labels, then proposes for some of its
// recordings in turn, for as long as more returns true.
func (l *Learner) Refresh(ctx context.Context, owner int64, recordings []store.Recording, more func() bool) error {
	for _, kind := range []store.Kind{store.Photos, store.Video} {
		if !slices.ContainsFunc(recordings, func(r store.Recording) bool { return r.Kind == kind }) {
			continue
		}
		if err := l.learn(ctx, owner, kind); err != nil {
			return err
		}
	}
	s, err := l.state(ctx, owner)
	if err != nil {
		return err
	}
	proposers := map[store.Kind]*proposer{}
	for _, r := range recordings {
		m := store.InUse(s.models, r.Kind)
		if r.Proposer == m.ID {
			continue
		}
		if !more() {
			return nil
		}
		if proposers[r.Kind] == nil {
			proposers[r.Kind] = &proposer{db: l.db, row: m}
		}
		// What has been deleted or replaced meanwhile needs no proposals.
		if err := proposers[r.Kind].propose(ctx, r.ID); err != nil && !errors.Is(err, store.ErrNoRow) {
			return err
		}
	}
	return nil
}

// Sweep refreshes the accounts whose revision is as in seen, which it updates.
// It leaves an account as soon as its labels change again.
func (l *Learner) Sweep(ctx context.Context, seen map[int64]int64) error {
	accounts, err := store.Read(ctx, l.db, store.Accounts)
	for _, account := range accounts {
		owner := account.ID
		resting := func() bool {
			s, err := l.state(ctx, owner)
			before := seen[owner]
			seen[owner] = s.revision
			return err == nil && s.revision == before
		}
		if !resting() {
			continue
		}
		recordings, readErr := store.Read(ctx, l.db, func(tx store.Tx) ([]store.Recording, error) {
			return store.Recordings(tx, owner, diary.Always)
		})
		err = errors.Join(err, readErr, l.Refresh(ctx, owner, recordings, resting))
	}
	return err
}

// turn waits for a named lock, then for room to train.
func (l *Learner) turn(ctx context.Context, lock string) (release func(), err error) {
	unlock, err := l.locks.Lock(ctx, lock)
	if err != nil {
		return nil, err
	}
	if err := l.turns.Acquire(ctx, 1); err != nil {
		unlock()
		return nil, err
	}
	return func() { l.turns.Release(1); unlock() }, nil
}

// state is how far an account's models have come.
type state struct {
	revision, erased int64
	models           []store.Model
}

func (l *Learner) state(ctx context.Context, owner int64) (state, error) {
	return store.Read(ctx, l.db, func(tx store.Tx) (state, error) { return readState(tx, owner) })
}

func readState(tx store.Tx, owner int64) (s state, err error) {
	if s.revision, s.erased, err = store.Revisions(tx, owner); err == nil {
		s.models, err = store.Models(tx, owner)
	}
	return s, err
}

func (s state) learnt(kind store.Kind) store.Model {
	return store.InUse(slices.DeleteFunc(slices.Clone(s.models), func(m store.Model) bool { return m.Imported }), kind)
}

func (s state) behind(kind store.Kind) bool { return s.learnt(kind).Revision < s.revision }

func (s state) stale(r store.Recording) bool {
	return s.behind(r.Kind) || r.Proposer != store.InUse(s.models, r.Kind).ID
}
