package eval

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"egolens/shared/model/train"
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
	// is its second in that series. Without a name, as where the examples are only a
	// selection of the photos, it is scored alone.
	Recording string
	Time      float64
}

// Run is one evaluation.
type Run struct {
	Trainer *train.Trainer
	Items   []Item
	// Workers is how many folds are trained at once, if more than one.
	Workers int
	// Progress, if set, is called after each fold, by that fold's worker.
	Progress func()
}

// Labels returns each item's label.
func (r Run) Labels() []string { return r.column(func(item Item) string { return item.Label }) }

// Groups returns each item's group.
func (r Run) Groups() []string { return r.column(func(item Item) string { return item.Group }) }

func (r Run) column(of func(Item) string) []string {
	values := make([]string, len(r.Items))
	for i, item := range r.Items {
		values[i] = of(item)
	}
	return values
}

// HeldOut trains on each fold and returns the outcome of every item that some
// fold scores, in the order of Items. The folds index Items, and no two score
// the same one. The answer is always an activity, never "none of these".
//
// The recipe's smoothing runs along each recording's answers. It is told neither
// labels nor groups, so it cannot know where episodes end.
func (r Run) HeldOut(ctx context.Context, folds []Fold) ([]Outcome, error) {
	raw := make([]timeline.Answer, len(r.Items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(r.Workers, 1))
	for _, fold := range folds {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			scored, err := r.score(ctx, fold)
			for k, answer := range scored {
				raw[fold.Test[k]] = answer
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
	labels := r.smoothed(raw)
	var outcomes []Outcome
	for i, item := range r.Items {
		if top := raw[i].Top; len(top) > 0 {
			outcomes = append(outcomes, Outcome{i, item.Label, item.Group, topFive(top, labels[i])})
		}
	}
	return outcomes, nil
}

func (r Run) score(ctx context.Context, fold Fold) ([]timeline.Answer, error) {
	answers, err := r.Trainer.HoldOut(ctx, r.ids(fold.Train), r.ids(fold.Test))
	if !errors.Is(err, train.ErrTooFew) || len(fold.Train) == 0 {
		return answers, err
	}
	// Having seen one activity, there is one answer to give.
	only := timeline.Guess{Label: r.Items[fold.Train[0]].Label, Confidence: 1}
	return slices.Repeat([]timeline.Answer{{Top: []timeline.Guess{only}}}, len(fold.Test)), nil
}

func (r Run) ids(indexes []int) []int {
	ids := make([]int, len(indexes))
	for k, i := range indexes {
		ids[k] = r.Items[i].ID
	}
	return ids
}

// smoothed returns the label of each item that was scored.
func (r Run) smoothed(raw []timeline.Answer) []string {
	labels := make([]string, len(raw))
	recordings := map[string][]int{}
	for i, item := range r.Items {
		if len(raw[i].Top) == 0 {
			continue
		}
		labels[i] = raw[i].Top[0].Label
		if item.Recording != "" {
			recordings[item.Recording] = append(recordings[item.Recording], i)
		}
	}
	for _, members := range recordings {
		slices.SortStableFunc(members, func(a, b int) int { return cmp.Compare(r.Items[a].Time, r.Items[b].Time) })
		series := make([]timeline.Answer, len(members))
		for k, i := range members {
			series[k] = raw[i]
			series[k].Span = timeline.Span{Start: r.Items[i].Time, End: r.Items[i].Time}
		}
		for k, label := range r.Trainer.Recipe().Smoothing.Labels(series) {
			labels[members[k]] = label
		}
	}
	return labels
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
