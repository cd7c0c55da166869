package library

import (
	"context"
	"errors"
	"slices"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// DeleteMoment deletes one's own photo, or second of video, from the disk.
func (u User) DeleteMoment(ctx context.Context, moment int64) error {
	return u.erase(ctx, func(tx store.Tx) error {
		m, err := u.moment(tx, moment)
		if err != nil {
			return err
		}
		if m.access != Own {
			return fault.Forbidden.Errorf("only its owner can delete footage; ask them to")
		}
		return m.recording.EraseMoment(tx, m.Moment)
	})
}

// DeleteSpan deletes a time from one of one's recordings, or with 0 from all of them.
func (u User) DeleteSpan(ctx context.Context, span diary.Span, recording int64) error {
	return u.erase(ctx, func(tx store.Tx) error {
		recordings, err := catalog.Recordings(tx, u.id, span)
		if err != nil {
			return err
		}
		recordings = slices.DeleteFunc(recordings, func(r catalog.Recording) bool {
			return !r.Overlaps(span) || recording != 0 && r.ID != recording
		})
		if len(recordings) == 0 {
			return fault.NotFound.Errorf("you have no footage in that range; select one that has some")
		}
		for _, r := range recordings {
			if err := r.Erase(tx, span); err != nil {
				return err
			}
		}
		return nil
	})
}

// DeleteAccount deletes an account and all that it owns. One may delete one's
// own, and an administrator any; the last administrator's goes last. Labels
// that it gave on others' days stay theirs.
func (u User) DeleteAccount(ctx context.Context, account int64) error {
	err := u.lib.db.Write(ctx, func(tx store.Tx) error {
		me, err := u.account(tx)
		if err != nil {
			return err
		}
		if account != u.id && !me.Admin {
			return store.ErrNoRow
		}
		if _, err := store.Value[int64](tx, `DELETE FROM accounts WHERE id = ? RETURNING id`, account); err != nil {
			return err
		}
		if err := ensureOwner(tx); err != nil {
			return err
		}
		if governed, err := store.Value[bool](tx, `SELECT max(admin) FROM accounts`); err != nil {
			return err
		} else if !governed {
			return fault.Invalid.Errorf("this is the only administrator's account; delete the others first, or add an administrator")
		}
		return catalog.Discard(tx, catalog.OwnerFolder(account))
	})
	if err != nil {
		return err
	}
	return u.lib.tidy(ctx, account)
}

// erase deletes rows, with the models that they taught, and then their traces.
// If the process dies between the two, Work finishes the job.
func (u User) erase(ctx context.Context, rows func(store.Tx) error) error {
	err := u.lib.db.Write(ctx, func(tx store.Tx) error {
		if err := rows(tx); err != nil {
			return err
		}
		return errors.Join(catalog.Unlearn(tx, u.id), u.unshareEmpty(tx))
	})
	if err != nil {
		return err
	}
	return u.lib.tidy(ctx, u.id)
}

// tidy finishes an account's deletions, or with 0 everyone's.
func (l *Library) tidy(ctx context.Context, owner int64) error {
	brief := context.WithoutCancel(ctx)
	err := catalog.EmptyTrash(brief, l.db, l.files)
	changed, readErr := store.View(brief, l.db, func(tx store.Tx) ([]int64, error) {
		return store.Column[int64](tx, `SELECT id FROM recordings WHERE ? IN (0, owner) AND cut != changes`, owner)
	})
	for _, id := range changed {
		err = errors.Join(err, catalog.Recut(brief, l.db, id))
	}
	return errors.Join(err, readErr, l.player.Blank(ctx, owner), l.db.Scrub(ctx))
}
