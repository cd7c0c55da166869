package eval

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"egolens/shared/model"
	"egolens/shared/timeline"
)

// Item is an example that a trainer holds.
type Item struct {
	// ID is what the trainer's Add returned.
	ID    int
	Label string
	// Group is the person, day or take that the example is reported under.
	Group string
	// Recording names the series of photos that the example is one of, and Time
	// is its second in that series. Without a name it stands alone.
	Recording string
	Time      float64
}

// Run is one evaluation.
type Run struct {
	Trainer *model.Trainer
	Items   []Item
	// Folds index Items. No item may be scored by two.
	Folds []Fold
	// Smoothing runs along each recording's held-out scores. It is told neither
	// labels nor groups, so it cannot know where episodes end.
	Smoothing timeline.Smoothing
	// Workers is how many folds are trained at once, if more than one.
	Workers int
	// Progress, if set, is called after each fold, by that fold's worker.
	Progress func()
}

// HeldOut trains on each fold and returns the outcome of every item that some
// fold scores, in the order of Items. The answer is always an activity, never
// "none of these".
func (r Run) HeldOut(ctx context.Context) ([]Outcome, error) {
	moments := make([]timeline.Moment, len(r.Items))
	// The trainer gets the caller's own context, whose Err may yield to a browser.
	group, failed := errgroup.WithContext(context.WithoutCancel(ctx))
	group.SetLimit(max(r.Workers, 1))
	for _, fold := range r.Folds {
		group.Go(func() error {
			if failed.Err() != nil {
				return failed.Err()
			}
			scored, err := r.score(ctx, fold)
			for k, moment := range scored {
				moments[fold.Test[k]] = moment
			}
			if r.Progress != nil {
				r.Progress()
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	answers := r.answers(moments)
	var outcomes []Outcome
	for i, item := range r.Items {
		if top := moments[i].Top; len(top) > 0 {
			outcomes = append(outcomes, Outcome{i, item.Label, item.Group, topFive(top, answers[i])})
		}
	}
	return outcomes, nil
}

func (r Run) score(ctx context.Context, fold Fold) ([]timeline.Moment, error) {
	first := r.Items[fold.Train[0]].Label
	if slices.ContainsFunc(fold.Train, func(i int) bool { return r.Items[i].Label != first }) {
		return r.Trainer.HoldOut(ctx, r.ids(fold.Train), r.ids(fold.Test))
	}
	// Having seen one activity, there is one answer to give.
	return slices.Repeat([]timeline.Moment{{Top: []timeline.Guess{{Label: first, Confidence: 1}}}}, len(fold.Test)), nil
}

func (r Run) ids(indexes []int) []int {
	ids := make([]int, len(indexes))
	for k, i := range indexes {
		ids[k] = r.Items[i].ID
	}
	return ids
}

// answers returns the label of each item that was scored.
func (r Run) answers(moments []timeline.Moment) []string {
	answers := make([]string, len(moments))
	recordings := map[string][]int{}
	for i, item := range r.Items {
		if len(moments[i].Top) == 0 {
			continue
		}
		answers[i] = moments[i].Top[0].Label
		if item.Recording != "" {
			recordings[item.Recording] = append(recordings[item.Recording], i)
		}
	}
	for _, members := range recordings {
		slices.SortStableFunc(members, func(a, b int) int { return cmp.Compare(r.Items[a].Time, r.Items[b].Time) })
		series := make([]timeline.Moment, len(members))
		for k, i := range members {
			series[k] = moments[i]
			series[k].Span = timeline.Span{Start: r.Items[i].Time, End: r.Items[i].Time}
		}
		for k, label := range r.Smoothing.Labels(series) {
			answers[members[k]] = label
		}
	}
	return answers
}

// topFive returns the answer, then the four likeliest other activities.
func topFive(ranked []timeline.Guess, answer string) []timeline.Guess {
	top := []timeline.Guess{{Label: answer}}
	for _, guess := range ranked {
		if guess.Label == answer {
			top[0] = guess
		} else if len(top) < timeline.TopCount {
			top = append(top, guess)
		}
	}
	return top
}
