package learner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"egolens/server/internal/library/store"
)

// learn brings an owner's learnt model of a kind up to date with its labels.
func (l *Learner) learn(ctx context.Context, owner int64, kind store.Kind) error {
	if s, err := l.state(ctx, owner); err != nil || !s.behind(kind) {
		return err
	}
	release, err := l.turn(ctx, fmt.Sprint("learn-", owner))
	if err != nil {
		return err
	}
	defer release()

	var (
		before state
		set    trainingSet
	)
	err = l.db.Read(ctx, func(tx store.Tx) (err error) {
		if before, err = readState(tx, owner); err == nil && before.behind(kind) {
			set, err = prepare(ctx, tx, owner, kind, before.learnt(kind).Digest)
		}
		return err
	})
	if err != nil || !before.behind(kind) {
		return err
	}
	if set.trainer == nil {
		same := before.learnt(kind)
		same.Revision = before.revision
		return l.db.Write(ctx, same.Update)
	}

	learnt := store.Model{Owner: owner, Kind: kind, Revision: before.revision, Digest: set.digest, Sampling: set.sampling}
	learnt.Summary = store.Summary{
		Activities: sortedSet(slices.Concat(set.labels, set.wording.activities)),
		Examples:   len(set.labels), Days: len(sortedSet(set.days)), Everyday: set.wording.everyday,
	}
	learnt.Summary.Wordless, learnt.Summary.OnlyFilmed, learnt.Summary.WellTaught = set.wording.wordless, set.wording.onlyFilmed, set.wording.wellTaught
	learnt.Summary.AlongTime = set.isAlongTime()
	if set.forStudy {
		learnt.Summary.Wearers = len(sortedSet(set.groups))
	}
	var file bytes.Buffer
	if learnt.HasFile() {
		trained, err := set.train(ctx)
		if err != nil {
			return err
		}
		if err := trained.Encode(&file); err != nil {
			return err
		}
	}
	return l.db.Write(ctx, func(tx store.Tx) error {
		now, err := readState(tx, owner)
		if err != nil || now.erased > before.revision { // it may have learnt from what is now deleted
			return err
		}
		if kind == store.Words {
			if err := store.NeedPhrases(tx, owner, set.wording.phrases); err != nil {
				return err
			}
		}
		return learnt.Save(tx, file.Bytes(), set.examples)
	})
}

// Score gives a learnt model its accuracy on held-out days, or a study's on held-out wearers. It must lack one, its
// labels must still be those that it learnt from, and two days or wearers must each have two activities.
func (l *Learner) Score(ctx context.Context, m *store.Model) error {
	if m.Summary.Accuracy != nil || m.Summary.Days < 2 {
		return nil
	}
	release, err := l.turn(ctx, fmt.Sprint("score-", m.Owner))
	if err != nil {
		return err
	}
	defer release()
	set, err := store.Read(ctx, l.db, func(tx store.Tx) (trainingSet, error) { return prepare(ctx, tx, m.Owner, m.Kind, nil) })
	if err != nil || !bytes.Equal(set.digest, m.Digest) || set.variedGroups() < 2 {
		return err
	}
	if m.Summary.Accuracy, err = set.score(ctx, l.db); err != nil {
		return err
	}
	return l.db.Write(ctx, m.Update)
}

// sortedSet returns each value once, in order.
func sortedSet[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
