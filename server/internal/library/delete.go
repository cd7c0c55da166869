package library

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// DeleteMoment deletes one's own photo, or second of video, from the disk.
func (u User) DeleteMoment(ctx context.Context, moment int64) error {
	return u.delete(ctx, Deletion{Moment: moment})
}

// DeleteSpan deletes a time from one of one's recordings, or with 0 from all of
// them. In video it takes as much more as PreviewDeletion says.
func (u User) DeleteSpan(ctx context.Context, span diary.Span, recording int64) error {
	return u.delete(ctx, Deletion{Span: span, Recording: recording})
}

func (u User) delete(ctx context.Context, deletion Deletion) error {
	erasures, err := u.plan(ctx, deletion)
	switch {
	case err != nil:
		return err
	case len(erasures) == 0:
		return fault.NotFound.Errorf("you have no footage in that range; select one that has some")
	}
	return cmp.Or(u.lib.erase(ctx, erasures, u.logErasure), u.lib.finishDeletions(ctx, erasures[0].recording.Owner))
}

// logErasure leaves out the date of footage that the team has never seen.
func (u User) logErasure(tx store.Tx, e erasure) error {
	owner, err := store.FindOwner(tx, e.recording.Owner)
	if e.recording.Held {
		return cmp.Or(err, u.log(tx, about(owner, "", store.Deleted)))
	}
	for _, date := range e.recording.Dates(e.span) {
		err = cmp.Or(err, u.log(tx, about(owner, date, store.Deleted)))
	}
	return err
}

// DeleteAccount deletes an account and all that it owns. One may delete one's
// own, and an administrator any; the last administrator's goes last. Labels
// that it gave on others' days stay theirs, blind ones too.
func (u User) DeleteAccount(ctx context.Context, account int64) error {
	if err := u.lib.db.Read(ctx, func(tx store.Tx) error { return u.mayDelete(tx, account) }); err != nil {
		return err
	}
	return u.lib.eraseOwner(ctx, account, func(tx store.Tx) error { return u.mayDelete(tx, account) })
}

func (u User) mayDelete(tx store.Tx, account int64) error {
	me, err := u.account(tx)
	if err != nil || account != u.id && !me.Admin {
		return cmp.Or(err, store.ErrNoRow)
	}
	if _, err := u.lib.As(account).account(tx); err != nil {
		return err
	}
	others, err := store.Accounts(tx)
	others = slices.DeleteFunc(others, func(a Account) bool { return a.ID == account })
	if len(others) > 0 && !slices.ContainsFunc(others, func(a Account) bool { return a.Admin }) {
		return fault.Invalid.Errorf("this is the only administrator's account; delete the others first, or add an administrator")
	}
	return cmp.Or(err, checkLeadsRemain(tx, account))
}

// erase deletes the rows of some footage, and the models that learnt from it. It
// writes one recording at a time, so that other people's edits need not wait while
// gigabytes are overwritten, and it goes on when ctx ends. The caller must then call
// finishDeletions. Work calls that too, in case the process dies in between.
// Unless log is nil, it is called with each erasure.
func (l *Library) erase(ctx context.Context, erasures []erasure, log func(store.Tx, erasure) error) error {
	for _, e := range erasures {
		err := l.db.Write(context.WithoutCancel(ctx), func(tx store.Tx) error {
			r, err := store.FindRecording(tx, e.recording.ID)
			switch {
			case errors.Is(err, store.ErrNoRow):
				return nil
			case err != nil:
				return err
			case r.Shift != e.recording.Shift:
				return fault.Unavailable.Errorf("the clock of %s has just been set, so nothing of it was deleted; select the time again", r.Name)
			case log != nil:
				err = log(tx, e)
			}
			if err = cmp.Or(err, r.DeleteLearntModels(tx)); e.photo != nil {
				err = cmp.Or(err, r.ErasePhoto(tx, *e.photo))
			} else {
				err = cmp.Or(err, r.Erase(tx, e.span))
			}
			return cmp.Or(err, store.UnshareEmptyDays(tx, r.Owner))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// finishDeletions removes deleted footage from files, events, videos and the
// database's log. An owner of 0 stands for all.
func (l *Library) finishDeletions(ctx context.Context, owner int64) error {
	brief := context.WithoutCancel(ctx)
	err := store.EmptyTrash(brief, l.db, l.files)
	changed, readErr := store.Read(brief, l.db, func(tx store.Tx) ([]int64, error) { return store.WithOutdatedEvents(tx, owner) })
	for _, id := range changed {
		err = errors.Join(err, analysis.Recut(brief, l.db, id))
	}
	return errors.Join(err, readErr, l.player.CutHoles(ctx, owner), l.db.Scrub(ctx))
}
