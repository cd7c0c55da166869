package learner

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"egolens/shared/eval"
	"egolens/wasm/project"
)

// folds is the most models that one score is measured with.
const folds = 4

// example is a window with what is known of it.
type example struct {
	window
	take, label, group string
	drawn              bool
}

// Measure scores what was last studied on people, or else takes, that a model
// has not seen. An activity that only one of them shows cannot be scored so,
// and counts in neither score. With under two that can, Measure returns nil.
//
// Drawn figures say little of how a model does on people. Where there is enough
// real footage to score, they count only in their own performer's score.
func (l *Learner) Measure(ctx context.Context) (*project.Quality, error) {
	ctx = yielding(ctx)
	q := &project.Quality{HeldOut: project.ByTake, Clips: []project.Clip{}, People: []project.Person{}}
	var examples []example
	var labels, groups []string
	for _, lesson := range l.lessons {
		if lesson.room != "" {
			continue // its shift has seen takes that a fold holds out
		}
		group := lesson.take
		if lesson.person != "" {
			q.HeldOut, group = project.ByPerson, lesson.person
		}
		for _, w := range l.windows[lesson.cut] {
			examples = append(examples, example{w, lesson.take, l.names[lesson.activity], group, lesson.drawn})
			labels, groups = append(labels, l.names[lesson.activity]), append(groups, group)
		}
	}

	heldOut, err := l.holdOut(ctx, examples, eval.ByGroup(labels, groups, folds))
	if err != nil {
		return nil, err
	}
	counts := func(o eval.Outcome) bool { return !examples[o.Example].drawn }
	if len(labelsOf(only(heldOut, counts))) < 2 {
		counts = func(eval.Outcome) bool { return true }
	}
	scored := labelsOf(only(heldOut, counts))
	if len(scored) < 2 {
		return nil, nil
	}
	random, err := l.holdOut(ctx, examples, eval.Random(labels, folds, rand.New(rand.NewPCG(1, 1))))
	if err != nil {
		return nil, err
	}
	q.Random = eval.Score(only(random, func(o eval.Outcome) bool { return counts(o) && scored[o.Label] })).Accuracy
	for _, group := range eval.Score(heldOut).Groups {
		if name, found := strings.CutPrefix(group.Name, person); found && name != "" {
			q.People = append(q.People, project.Person{Name: name, Accuracy: group.Accuracy})
		}
	}
	l.report(q, examples, only(heldOut, counts))
	return q, nil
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

// holdOut returns, in order, the outcome of each example whose activity its fold was taught.
func (l *Learner) holdOut(ctx context.Context, examples []example, folds []eval.Fold) ([]eval.Outcome, error) {
	run := eval.Run{Trainer: l.trainer}
	for _, e := range examples {
		run.Items = append(run.Items, eval.Item{ID: e.id, Label: e.label, Group: e.group})
	}
	for _, fold := range folds {
		taught := map[string]bool{}
		for _, i := range fold.Train {
			taught[examples[i].label] = true
		}
		fold.Test = slices.DeleteFunc(fold.Test, func(i int) bool { return !taught[examples[i].label] })
		if len(taught) >= 2 && len(fold.Test) > 0 {
			run.Folds = append(run.Folds, fold)
		}
	}
	return run.HeldOut(ctx)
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
