package library

import (
	"cmp"
	"context"
	"errors"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// DeleteMoment deletes one's own photo, or second of video, from the disk.
func (u User) DeleteMoment(ctx context.Context, moment int64) error {
	err := u.erase(ctx, func(tx store.Tx) error {
		m, err := u.moment(tx, moment)
		if err != nil {
			return err
		}
		if m.access != Own {
			return fault.Forbidden.Errorf("only its owner can delete footage; ask them to")
		}
		return m.recording.EraseMoment(tx, m.Moment)
	})
	if err != nil {
		return err
	}
	return u.lib.finishDeletions(ctx, u.id)
}

// DeleteSpan deletes a time from one of one's recordings, or with 0 from all of them.
func (u User) DeleteSpan(ctx context.Context, span diary.Span, recording int64) error {
	found, err := u.eraseSpan(ctx, span, recording)
	if err == nil && !found {
		return fault.NotFound.Errorf("you have no footage in that range; select one that has some")
	}
	return cmp.Or(err, u.lib.finishDeletions(ctx, u.id))
}

// DeleteAccount deletes an account and all that it owns. One may delete one's
// own, and an administrator any; the last administrator's goes last. Labels
// that it gave on others' days stay theirs, blind ones too.
func (u User) DeleteAccount(ctx context.Context, account int64) error {
	if err := u.lib.db.Read(ctx, func(tx store.Tx) error { return u.mayDelete(tx, account) }); err != nil {
		return err
	}
	if _, err := u.lib.As(account).eraseSpan(ctx, diary.Always, 0); err != nil {
		return err
	}
	err := u.lib.db.Write(context.WithoutCancel(ctx), func(tx store.Tx) error {
		return cmp.Or(u.mayDelete(tx, account), tx.Exec(`DELETE FROM accounts WHERE id = ?`, account),
			ensureOwner(tx), catalog.Discard(tx, catalog.OwnerFolder(account)), catalog.Discard(tx, catalog.PlayableFolder(account)))
	})
	return cmp.Or(err, u.lib.finishDeletions(ctx, account))
}

func (u User) mayDelete(tx store.Tx, account int64) error {
	me, err := u.account(tx)
	if err != nil || account != u.id && !me.Admin {
		return cmp.Or(err, store.ErrNoRow)
	}
	if _, err := u.lib.As(account).account(tx); err != nil {
		return err
	}
	governed, err := store.Value[bool](tx, `SELECT coalesce(max(admin), 1) FROM accounts WHERE id != ?`, account)
	if err == nil && !governed {
		return fault.Invalid.Errorf("this is the only administrator's account; delete the others first, or add an administrator")
	}
	return err
}

// eraseSpan takes a recording at a time, so that others' labels do not wait for
// gigabytes to be overwritten. It does not stop halfway when ctx ends.
func (u User) eraseSpan(ctx context.Context, span diary.Span, only int64) (found bool, err error) {
	recordings, err := store.View(ctx, u.lib.db, func(tx store.Tx) ([]catalog.Recording, error) { return catalog.Recordings(tx, u.id, span) })
	for _, r := range recordings {
		if err != nil || !r.Overlaps(span) || only != 0 && r.ID != only {
			continue
		}
		found = true
		err = u.erase(context.WithoutCancel(ctx), func(tx store.Tx) error {
			r, err := catalog.FindRecording(tx, r.ID)
			if errors.Is(err, store.ErrNoRow) {
				return nil
			} else if err != nil {
				return err
			}
			return r.Erase(tx, span)
		})
	}
	return found, err
}

// erase deletes rows, with the models that they taught. Their traces go with
// finishDeletions, which Work calls too, in case the process dies between the two.
func (u User) erase(ctx context.Context, rows func(store.Tx) error) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		if err := rows(tx); err != nil {
			return err
		}
		return errors.Join(catalog.Unlearn(tx, u.id), u.unshareEmpty(tx))
	})
}

// finishDeletions removes the traces of an account's deletions, or with 0 of everyone's.
func (l *Library) finishDeletions(ctx context.Context, owner int64) error {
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
