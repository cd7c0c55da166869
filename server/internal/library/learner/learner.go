// Package learner trains the models of each account and study on its labels and the words of its
// activities, and keeps the proposals for the rest of its footage up to date.
package learner

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"egolens/server/internal/library/disk"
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

// Stale reports whether Refresh would do anything for some recordings.
func Stale(tx store.Tx, recordings []store.Recording) (bool, error) {
	states := map[int64]state{}
	for _, r := range recordings {
		for _, owner := range []int64{r.Book(), r.Owner} {
			if _, read := states[owner]; !read {
				s, err := readState(tx, owner)
				if err != nil {
					return false, err
				}
				states[owner] = s
			}
		}
		own := states[r.Owner]
		if slices.ContainsFunc(r.LearntKinds(), states[r.Book()].behind) || r.Study != 0 && own.behind(r.Kind) || r.Proposer != r.Proposers(own.models).ID() {
			return true, nil
		}
	}
	return false, nil
}

// Refresh learns from the latest labels, then proposes for some recordings on
// all cores, for as long as more returns true. They are all one account's, or one study's.
func (l *Learner) Refresh(ctx context.Context, recordings []store.Recording, more func() bool) error {
	return l.refresh(ctx, recordings, more, runtime.GOMAXPROCS(0))
}

func (l *Learner) refresh(ctx context.Context, recordings []store.Recording, more func() bool, atOnce int) error {
	for _, kind := range Kinds(recordings) {
		if err := l.learn(ctx, recordings[0].Book(), kind); err != nil {
			return err
		}
	}
	renewal, states := &renewal{db: l.db}, map[int64]state{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, r := range recordings {
		s, read := states[r.Owner]
		var err error
		if !read {
			s, err = l.state(ctx, r.Owner)
		}
		unadapted := r.Study != 0 && s.behind(r.Kind)
		if states[r.Owner] = s; err == nil && !unadapted && r.Proposer == r.Proposers(s.models).ID() {
			continue
		}
		if ctx.Err() != nil || !more() {
			break
		}
		if err == nil && unadapted {
			s, err = l.adapt(ctx, r)
			states[r.Owner] = s
		}
		group.Go(func() error {
			if err == nil {
				err = renewal.renew(ctx, r.ID, s.models)
			}
			if errors.Is(err, store.ErrNoRow) { // what has been deleted or replaced meanwhile needs no proposals
				return nil
			}
			return err
		})
	}
	cancelled := ctx.Err()
	return cmp.Or(group.Wait(), cancelled)
}

// adapt brings up to date the model that a recording's wearer has of their own.
func (l *Learner) adapt(ctx context.Context, r store.Recording) (state, error) {
	if err := l.learn(ctx, r.Owner, r.Kind); err != nil {
		return state{}, err
	}
	return l.state(ctx, r.Owner)
}

// Kinds returns the kinds of model that Refresh keeps up to date for some recordings.
func Kinds(recordings []store.Recording) (kinds []store.Kind) {
	for _, r := range recordings {
		kinds = append(kinds, r.LearntKinds()...)
	}
	return sortedSet(kinds)
}

// Sweep refreshes each account and study whose labels have not changed since the last sweep,
// and stops work on one as soon as they do. It keeps their revisions in seen.
func (l *Learner) Sweep(ctx context.Context, seen map[int64]int64) error {
	owners, err := store.Read(ctx, l.db, store.Owners)
	for _, o := range slices.DeleteFunc(owners, func(o store.Owner) bool { return o.Kind == store.WearerOwner }) {
		owner := o.ID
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
		err = errors.Join(err, readErr, l.refresh(ctx, recordings, resting, 1))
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

// state is how far an owner's models have come.
type state struct {
	owner, revision, erased int64
	// models has a wearer's study's too.
	models []store.Model
}

func (l *Learner) state(ctx context.Context, owner int64) (state, error) {
	return store.Read(ctx, l.db, func(tx store.Tx) (state, error) { return readState(tx, owner) })
}

func readState(tx store.Tx, owner int64) (s state, err error) {
	s.owner = owner
	if s.revision, s.erased, err = store.Revisions(tx, owner); err == nil {
		s.models, err = store.Models(tx, owner)
	}
	return s, err
}

func (s state) learnt(kind store.Kind) store.Model {
	return store.InUse(slices.DeleteFunc(store.OwnedBy(s.models, s.owner), func(m store.Model) bool { return m.Imported }), kind)
}

func (s state) behind(kind store.Kind) bool { return s.learnt(kind).Revision < s.revision }
