package learner

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"egolens/shared/eval"
	"egolens/shared/model/words"
	"egolens/wasm/project"
)

// example says where an item of an evaluation came from.
type example struct {
	window
	take  string
	drawn bool
}

// Measure scores what was last loaded on people, or else takes, that a model
// has not seen. An activity that only one of them shows cannot be scored so,
// and counts in neither score. With under two that can, Measure returns the
// score of words alone if there are any, and otherwise nil.
//
// Drawn figures say little of how a model does on people. Where there is enough
// real footage to score, they count only in their own performer's score.
func (l *Learner) Measure(ctx context.Context) (*project.Quality, error) {
	if l.none != "" {
		return l.measureAlongTime(ctx)
	}
	q := &project.Quality{HeldOut: project.ByTake, Clips: []project.Clip{}, People: []project.Person{}}
	var examples []example
	run := eval.Run{Trainer: l.trainer}
	for _, labelled := range l.takes {
		if labelled.scene != "" {
			continue // its shift has seen takes that a fold holds out
		}
		group := labelled.take
		if labelled.person != "" {
			q.HeldOut, group = project.ByPerson, labelled.person
		}
		for _, w := range l.windows[labelled.cut] {
			examples = append(examples, example{w, labelled.take, labelled.drawn})
			run.Items = append(run.Items, eval.Item{ID: w.id, Label: l.names[labelled.activity], Group: group})
		}
	}

	heldOut, err := run.HeldOut(ctx, eval.InStudio.ByGroup(run.Labels(), run.Groups()))
	if err != nil {
		return nil, err
	}
	unaided, err := l.wordsAlone(ctx, run)
	if err != nil {
		return nil, err
	}
	filmed := func(o eval.Outcome) bool { return !examples[o.Example].drawn }
	counts := filmed
	if len(labelsOf(only(heldOut, counts))) < 2 {
		counts = func(eval.Outcome) bool { return true }
	}
	scored := labelsOf(only(heldOut, counts))
	if len(scored) < 2 {
		if len(unaided) == 0 {
			return nil, nil
		}
		if slices.ContainsFunc(unaided, filmed) {
			unaided = only(unaided, filmed)
		}
		q.HeldOut = project.AllTakes
		l.report(q, examples, unaided)
		return q, nil
	}
	random, err := run.HeldOut(ctx, eval.InStudio.Random(run.Labels(), rand.New(rand.NewPCG(1, 1))))
	if err != nil {
		return nil, err
	}
	q.Random = eval.Score(only(random, func(o eval.Outcome) bool { return counts(o) && scored[o.Label] })).Accuracy
	q.People = people(heldOut)
	heldOut = only(heldOut, counts)
	l.report(q, examples, heldOut)
	tested := map[int]bool{}
	for _, o := range heldOut {
		tested[o.Example] = true
	}
	if unaided = only(unaided, func(o eval.Outcome) bool { return tested[o.Example] }); len(unaided) == len(heldOut) {
		q.WordsAlone = new(eval.Score(unaided).Accuracy)
	}
	return q, nil
}

// people returns the score on each named performer.
func people(heldOut []eval.Outcome) []project.Person {
	all := []project.Person{}
	for _, group := range eval.Score(heldOut).Groups {
		if name, found := strings.CutPrefix(group.Name, person); found && name != "" {
			all = append(all, project.Person{Name: name, Accuracy: group.Accuracy})
		}
	}
	return all
}

// wordsAlone returns what a model with no example makes of each item whose activity
// has a meaning. It returns nothing unless there are two meanings to choose between.
func (l *Learner) wordsAlone(ctx context.Context, run eval.Run) ([]eval.Outcome, error) {
	var fold eval.Fold
	for i, item := range run.Items {
		if slices.ContainsFunc(l.trainer.Words, func(m words.Meaning) bool { return m.Activity == item.Label }) {
			fold.Test = append(fold.Test, i)
		}
	}
	if len(l.trainer.Words) < 2 || len(fold.Test) == 0 {
		return nil, nil
	}
	return run.HeldOut(ctx, []eval.Fold{fold})
}

func only(outcomes []eval.Outcome, keep func(eval.Outcome) bool) []eval.Outcome {
	return slices.DeleteFunc(slices.Clone(outcomes), func(o eval.Outcome) bool { return !keep(o) })
}

func labelsOf(outcomes []eval.Outcome) map[string]bool {
	labels := map[string]bool{}
	for _, outcome := range outcomes {
		labels[outcome.Label] = true
	}
	return labels
}

func (l *Learner) report(q *project.Quality, examples []example, outcomes []eval.Outcome) {
	r := eval.Score(outcomes)
	q.Accuracy, q.Chance, q.Confusion = r.Accuracy, r.Chance, r.Confusion
	for _, activity := range r.Activities {
		q.Labels = append(q.Labels, l.ids[activity.Label])
	}
	index := func(name string) int { return slices.Index(q.Labels, l.ids[name]) }
	for _, o := range outcomes {
		e := examples[o.Example]
		clip := project.Clip{Take: e.take, Span: e.Span, Truth: index(o.Label), Answer: index(o.Predicted()), Windows: 1}
		if n := len(q.Clips); n > 0 && q.Clips[n-1].Take == clip.Take && q.Clips[n-1].Answer == clip.Answer {
			q.Clips[n-1].End = clip.End
			q.Clips[n-1].Windows++
		} else {
			q.Clips = append(q.Clips, clip)
		}
	}
}
