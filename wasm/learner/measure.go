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
}

// Measure scores what was last studied on people, or else takes, that a model
// has not seen. An activity that only one of them shows cannot be scored so,
// and counts in neither score. With under two that can, Measure returns nil.
func (l *Learner) Measure(ctx context.Context) (*project.Quality, error) {
	ctx = yielding(ctx)
	q := &project.Quality{HeldOut: "take", Clips: []project.Clip{}, People: []project.Person{}}
	var examples []example
	var labels, groups []string
	for _, lesson := range l.lessons {
		group := lesson.take
		if lesson.person != "" {
			q.HeldOut, group = "person", lesson.person
		}
		for _, w := range l.windows[lesson.cut] {
			examples = append(examples, example{w, lesson.take, lesson.label, group})
			labels, groups = append(labels, lesson.label), append(groups, group)
		}
	}

	heldOut, err := l.holdOut(ctx, examples, eval.ByGroup(labels, groups, folds))
	scored := map[string]bool{}
	for _, outcome := range heldOut {
		scored[outcome.Label] = true
	}
	if err != nil || len(scored) < 2 {
		return nil, err
	}
	random, err := l.holdOut(ctx, examples, eval.Random(labels, folds, rand.New(rand.NewPCG(1, 1))))
	if err != nil {
		return nil, err
	}
	q.Random = eval.Score(slices.DeleteFunc(random, func(o eval.Outcome) bool { return !scored[o.Label] })).Accuracy
	report(q, examples, heldOut)
	return q, nil
}

// holdOut returns, in order, the outcome of each example whose activity its fold was taught.
func (l *Learner) holdOut(ctx context.Context, examples []example, folds []eval.Fold) ([]eval.Outcome, error) {
	ids := func(indexes []int) (ids []int) {
		for _, i := range indexes {
			ids = append(ids, examples[i].id)
		}
		return ids
	}
	var outcomes []eval.Outcome
	for _, fold := range folds {
		taught := map[string]bool{}
		for _, i := range fold.Train {
			taught[examples[i].label] = true
		}
		test := slices.DeleteFunc(fold.Test, func(i int) bool { return !taught[examples[i].label] })
		if len(taught) < 2 || len(test) == 0 {
			continue
		}
		answers, err := l.trainer.HoldOut(ctx, ids(fold.Train), ids(test))
		if err != nil {
			return nil, err
		}
		for n, i := range test {
			outcomes = append(outcomes, eval.Outcome{Example: i, Label: examples[i].label, Group: examples[i].group, Top: answers[n].Top})
		}
	}
	slices.SortFunc(outcomes, func(a, b eval.Outcome) int { return a.Example - b.Example })
	return outcomes, nil
}

func report(q *project.Quality, examples []example, outcomes []eval.Outcome) {
	r := eval.Score(outcomes)
	q.Accuracy, q.Chance, q.Confusion = r.Accuracy, r.Chance, r.Confusion
	for _, activity := range r.Activities {
		q.Labels = append(q.Labels, activity.Label)
	}
	for _, group := range r.Groups {
		if name, found := strings.CutPrefix(group.Name, person); found && name != "" {
			q.People = append(q.People, project.Person{Name: name, Accuracy: group.Accuracy})
		}
	}
	for _, o := range outcomes {
		e := examples[o.Example]
		clip := project.Clip{Take: e.take, Span: e.Span, Truth: slices.Index(q.Labels, o.Label), Answer: slices.Index(q.Labels, o.Predicted())}
		if n := len(q.Clips); n > 0 && q.Clips[n-1].Take == clip.Take && q.Clips[n-1].Answer == clip.Answer {
			q.Clips[n-1].End = clip.End
		} else {
			q.Clips = append(q.Clips, clip)
		}
	}
}
