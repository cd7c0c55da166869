package learner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/eval"
	"egolens/shared/model/train"
)

// trainingSet is what a model is trained on.
type trainingSet struct {
	digest       []byte
	trainer      *train.Trainer
	wording      wording
	examples     store.Examples
	labels, days []string
}

// learn brings an account's learnt model of a kind up to date with its labels.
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

	learnt := store.Model{Owner: owner, Kind: kind, Revision: before.revision, Digest: set.digest, Sampling: analysis.LearntSampling(kind)}
	learnt.Summary = store.Summary{
		Activities: sortedSet(slices.Concat(set.labels, set.wording.activities)),
		Examples:   len(set.labels), Days: len(sortedSet(set.days)), Everyday: set.wording.everyday,
	}
	learnt.Summary.Wordless, learnt.Summary.OnlyFilmed, learnt.Summary.WellTaught = set.wording.wordless, set.wording.onlyFilmed, set.wording.wellTaught
	var file bytes.Buffer
	if learnt.HasFile() {
		trained, err := set.trainer.Train(ctx)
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

// Score gives a learnt model its accuracy on held-out days, if it lacks one, its
// labels are still those that it learnt from, and two days each have two activities.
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
	if err != nil || !bytes.Equal(set.digest, m.Digest) || set.variedDays() < 2 {
		return err
	}

	run := eval.Run{Trainer: set.trainer}
	for id, label := range set.labels {
		run.Items = append(run.Items, eval.Item{ID: id, Label: label})
	}
	outcomes, err := run.HeldOut(ctx, eval.InLibrary.ByGroup(set.labels, set.days))
	if err != nil {
		return err
	}
	m.Summary.Accuracy = new(eval.Score(outcomes).Accuracy)
	return l.db.Write(ctx, m.Update)
}

// prepare loads a trainer, unless the set's digest is the known one.
func prepare(ctx context.Context, tx store.Tx, owner int64, kind store.Kind, known []byte) (set trainingSet, err error) {
	takes, err := findTakes(tx, owner, kind)
	if err == nil && kind == store.Words {
		set.wording, err = readWording(tx, owner, takes)
	}
	if err != nil {
		return set, err
	}
	candidates, err := chooseExamples(tx, takes, kind)
	if err != nil {
		return set, err
	}
	recipe := analysis.Recipe(kind)
	if set.digest = digest(recipe, set.wording, candidates); bytes.Equal(set.digest, known) {
		return set, nil
	}
	if set.trainer, err = train.New(recipe); err != nil {
		return set, err
	}
	if set.trainer.Words, err = set.wording.meanings(ctx); err != nil {
		return set, err
	}
	set.examples = store.Examples{}
	var last take
	for _, candidate := range candidates {
		example, err := candidate.example(tx)
		if err != nil {
			return set, err
		}
		if len(example.Samples) == 0 {
			continue
		}
		if _, err := set.trainer.Add(example); err != nil {
			return set, err
		}
		set.labels, set.days = append(set.labels, example.Label), append(set.days, example.Group)
		takes := set.examples[example.Label]
		if candidate.take != last {
			takes, last = append(takes, nil), candidate.take
		}
		takes[len(takes)-1] = append(takes[len(takes)-1], candidate.moment)
		set.examples[example.Label] = takes
	}
	return set, nil
}

// variedDays counts the days that have examples of two or more activities.
func (s trainingSet) variedDays() (count int) {
	byDay := map[string][]string{}
	for i, day := range s.days {
		byDay[day] = append(byDay[day], s.labels[i])
	}
	for _, labels := range byDay {
		if len(sortedSet(labels)) >= 2 {
			count++
		}
	}
	return count
}

// sortedSet returns each value once, in order.
func sortedSet[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
