package library

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Receipt says what a wearer's withdrawal erased.
type Receipt = store.Receipt

// Receipts lists the study's withdrawals, the oldest first.
func (u User) Receipts(ctx context.Context) ([]Receipt, error) {
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) ([]Receipt, error) { return store.Receipts(tx, s.Book()) })
}

// PreviewWithdrawal counts what Withdraw would erase, but for the days, of which some may be held.
func (u User) PreviewWithdrawal(ctx context.Context) (Receipt, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) (Receipt, error) {
		s, err := u.mayWithFootage(tx, runStudy)
		if err != nil {
			return Receipt{}, err
		}
		receipt, err := store.Tally(tx, s.Owner)
		receipt.Days = 0
		return receipt, err
	})
}

// Withdraw erases the wearer from the study, with their footage, vectors, labels and sensors,
// and every model that may have learnt from them. Once it has begun, Work finishes it if need be.
func (u User) Withdraw(ctx context.Context) (Receipt, error) {
	receipt, err := store.Write(ctx, u.lib.db, func(tx store.Tx) (Receipt, error) {
		s, err := u.mayWithFootage(tx, runStudy)
		if err != nil {
			return Receipt{}, err
		}
		receipts, err := store.Receipts(tx, s.Study)
		if i := slices.IndexFunc(receipts, func(r Receipt) bool { return r.Wearer == s.Name }); i >= 0 {
			return receipts[i], err
		}
		receipt, err := store.Tally(tx, s.Owner)
		who, unnamed := u.name(tx)
		receipt.Time, receipt.Who = time.Now().UnixMilli(), who
		return receipt, cmp.Or(err, unnamed, receipt.Insert(tx, s.Study), u.log(tx, about(s.Owner, "", store.Withdrew)),
			store.HoldAll(tx, s.ID), store.DeleteModelsOf(tx, s.Owner))
	})
	if err != nil {
		return Receipt{}, err
	}
	return receipt, u.lib.finishWithdrawals(context.WithoutCancel(ctx))
}

// finishWithdrawals erases the wearers who have a receipt.
func (l *Library) finishWithdrawals(ctx context.Context) error {
	wearers, err := store.Read(ctx, l.db, store.Withdrawn)
	for _, wearer := range wearers {
		err = errors.Join(err, l.eraseOwner(ctx, wearer, func(store.Tx) error { return nil }))
	}
	return err
}

// eraseOwner deletes an account or a wearer with all that it has. Its last step waits for allowed.
func (l *Library) eraseOwner(ctx context.Context, owner int64, allowed func(store.Tx) error) error {
	recordings, err := store.Read(ctx, l.db, func(tx store.Tx) ([]store.Recording, error) { return store.Recordings(tx, owner, diary.Always) })
	var erasures []erasure
	for _, r := range recordings {
		erasures = append(erasures, erasure{recording: r, span: r.Span})
	}
	if err := cmp.Or(err, l.erase(ctx, erasures, nil)); err != nil {
		return err
	}
	err = l.db.Write(context.WithoutCancel(ctx), func(tx store.Tx) error { return cmp.Or(allowed(tx), store.DeleteOwner(tx, owner)) })
	l.updateRoster(ctx)
	return cmp.Or(err, l.finishDeletions(ctx, owner))
}
