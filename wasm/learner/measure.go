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
		if lesson.room != "" {
			continue // its shift has seen takes that a fold holds out
		}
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
