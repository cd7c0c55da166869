package learner

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/eval"
	"egolens/shared/model/train"
)

// course is what a model is trained on.
type course struct {
	digest       []byte
	trainer      *train.Trainer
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
		c      course
	)
	err = l.db.Read(ctx, func(tx store.Tx) (err error) {
		if before, err = readState(tx, owner); err == nil && before.behind(kind) {
			c, err = prepare(tx, owner, kind, before.learnt(kind).Lessons)
		}
		return err
	})
	if err != nil || !before.behind(kind) {
		return err
	}
	if c.trainer == nil {
		same := before.learnt(kind)
		same.Revision = before.revision
		return l.db.Write(ctx, same.Update)
	}

	learnt := store.Model{Owner: owner, Kind: kind, Revision: before.revision, Lessons: c.digest, Sampling: analysis.LearntSampling(kind)}
	learnt.Summary = store.Summary{Activities: slices.Sorted(maps.Keys(c.examples)), Examples: len(c.labels), Days: distinct(c.days)}
	var file bytes.Buffer
	if learnt.HasFile() {
		trained, err := c.trainer.Train(ctx)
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
		return learnt.Save(tx, file.Bytes(), c.examples)
	})
}

// Score gives a learnt model its accuracy on held-out days, if it lacks one and
// its labels are still those that it learnt from.
func (l *Learner) Score(ctx context.Context, m *store.Model) error {
	if m.Summary.Accuracy != nil || m.Summary.Days < 2 {
		return nil
	}
	release, err := l.turn(ctx, fmt.Sprint("score-", m.Owner))
	if err != nil {
		return err
	}
	defer release()
	c, err := store.Read(ctx, l.db, func(tx store.Tx) (course, error) { return prepare(tx, m.Owner, m.Kind, nil) })
	if err != nil || !bytes.Equal(c.digest, m.Lessons) {
		return err
	}

	run := eval.Run{Trainer: c.trainer}
	for id, label := range c.labels {
		run.Items = append(run.Items, eval.Item{ID: id, Label: label})
	}
	outcomes, err := run.HeldOut(ctx, eval.InLibrary.ByGroup(c.labels, c.days))
	if err != nil {
		return err
	}
	m.Summary.Accuracy = new(eval.Score(outcomes).Accuracy)
	return l.db.Write(ctx, m.Update)
}

// prepare loads a trainer, unless the course's digest is the known one.
func prepare(tx store.Tx, owner int64, kind store.Kind, known []byte) (c course, err error) {
	lessons, err := chooseLessons(tx, owner, kind)
	if err != nil {
		return c, err
	}
	recipe := analysis.Recipe(kind)
	if c.digest = digest(recipe, lessons); bytes.Equal(c.digest, known) {
		return c, nil
	}
	if c.trainer, err = train.New(recipe); err != nil {
		return c, err
	}
	c.examples = store.Examples{}
	var last take
	for _, lesson := range lessons {
		example, err := lesson.example(tx)
		if err != nil {
			return c, err
		}
		if len(example.Samples) == 0 {
			continue
		}
		if _, err := c.trainer.Add(example); err != nil {
			return c, err
		}
		c.labels, c.days = append(c.labels, example.Label), append(c.days, example.Group)
		takes := c.examples[example.Label]
		if lesson.take != last {
			takes, last = append(takes, nil), lesson.take
		}
		takes[len(takes)-1] = append(takes[len(takes)-1], lesson.moment)
		c.examples[example.Label] = takes
	}
	return c, nil
}

func distinct(names []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(names))))
}
