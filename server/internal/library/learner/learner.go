// Package learner trains each account's models on its labels and the words of its
// activities, and keeps the proposals for the rest of its footage up to date.
package learner

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/propose"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// maxTrainings bounds the memory that training takes, however many people correct at once.
	maxTrainings = 2
	// Quiet is how long an account's labels stay unchanged before all its days are proposed anew.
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
	for _, kind := range Kinds(recordings) {
		if err := l.learn(ctx, owner, kind); err != nil {
			return err
		}
	}
	s, err := l.state(ctx, owner)
	if err != nil {
		return err
	}
	renewal := renewal{l.db, s.models, map[int64]propose.Proposer{}}
	for _, r := range recordings {
		if r.Proposer == r.Proposers(s.models).ID() {
			continue
		}
		if !more() {
			return nil
		}
		// What has been deleted or replaced meanwhile needs no proposals.
		if err := renewal.renew(ctx, r.ID); err != nil && !errors.Is(err, store.ErrNoRow) {
			return err
		}
	}
	return nil
}

// Kinds returns the kinds of model that Refresh keeps up to date for some recordings.
func Kinds(recordings []store.Recording) (kinds []store.Kind) {
	for _, r := range recordings {
		kinds = append(kinds, r.LearntKinds()...)
	}
	return sortedSet(kinds)
}

// Sweep refreshes each account whose labels have not changed since the last sweep,
// and stops work on one as soon as they do. It keeps their revisions in seen.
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

// turn waits for a named lock, and then until fewer than maxTrainings are running.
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
	return slices.ContainsFunc(r.LearntKinds(), s.behind) || r.Proposer != r.Proposers(s.models).ID()
}
