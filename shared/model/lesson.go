package model

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"egolens/shared/feature"
	"egolens/shared/head"
	"egolens/shared/svm"
	"egolens/shared/timeline"
)

// lesson is the training rows of one model or fold. Whatever is learnt is
// learnt from a lesson, and so from nothing else.
type lesson struct {
	recipe     Recipe
	tuner      head.Tuner
	activities []string
	entries    []*entry
	labels     []int        // each entry's index in activities
	grams      *[2]svm.Gram // by the entries' places; nil on the primal route
}

func (t *Trainer) lesson(ctx context.Context, examples []*example, clips bool) (*lesson, error) {
	l := &lesson{recipe: t.recipe, tuner: t.Tuner}
	for _, e := range examples {
		l.activities = append(l.activities, e.label)
		l.entries = append(l.entries, e.entries(clips)...)
	}
	if l.activities = slices.Compact(slices.Sorted(slices.Values(l.activities))); len(l.activities) < 2 {
		return nil, ErrTooFew
	}
	for _, e := range l.entries {
		label, _ := slices.BinarySearch(l.activities, e.example.label)
		l.labels = append(l.labels, label)
	}
	if t.recipe.Classifier != SVM {
		return l, nil
	}
	source := &t.windows
	if clips {
		source = &t.clips
	}
	var err error
	l.grams, err = source.products(ctx, t.recipe.rowLen()*t.recipe.Spec.Streams.Count())
	return l, err
}

// subset returns the lesson of the entries at these indexes.
func (l *lesson) subset(indexes []int) *lesson {
	sub := *l
	sub.entries, sub.labels = pick(l.entries, indexes), pick(l.labels, indexes)
	return &sub
}

// learn returns a stage with a judge for each view.
func (l *lesson) learn(ctx context.Context, views []feature.Streams) (*stage, error) {
	if l.recipe.Classifier != SVM {
		j, err := l.ensembleJudge(ctx)
		return &stage{[]*judge{j}, l.familiar()}, err
	}
	judges, err := l.tune(ctx, views)
	if err != nil {
		return nil, err
	}
	if err := l.trainMachines(ctx, judges); err != nil {
		return nil, err
	}
	return &stage{judges, l.familiar()}, nil
}

// answer returns what a stage of this lesson would say about other entries of
// its tier. From a Gram matrix that takes no weights.
func (l *lesson) answer(ctx context.Context, streams feature.Streams, entries []*entry) ([]timeline.Moment, error) {
	views := slices.Compact([]feature.Streams{l.recipe.Spec.Streams, streams})
	if l.grams == nil {
		s, err := l.learn(ctx, views)
		if err != nil {
			return nil, err
		}
		return s.ask(streams, l.activities, rowsOf(entries), 0)
	}
	judges, err := l.tune(ctx, views)
	if err != nil {
		return nil, err
	}
	s := stage{judges, l.familiar()}
	j := s.judge(streams)
	scores, err := l.kernels(entries).scores(ctx, j.mix(l.recipe), j.C)
	if err != nil {
		return nil, err
	}
	return s.moments(j, l.activities, rowsOf(entries), scores, 0), nil
}

// solve trains each activity against the rest. rows are what the solver takes:
// kernel rows for svm.Dual, vectors for svm.Primal.
//
// Centred decision values sum to zero, so the more activities, the higher each
// scores on its own rows. Each machine is then scaled to give those a mean of 1.
func (l *lesson) solve(ctx context.Context, solver solver, rows [][]float32, c float64) ([]svm.Solution, error) {
	solutions, shares := make([]svm.Solution, len(l.activities)), l.costShares()
	return solutions, parallel(len(solutions), func(a int) (err error) {
		p := svm.Problem{Positive: make([]bool, len(rows)), C: c, Shares: shares, Tolerance: svm.Tolerance}
		for i, label := range l.labels {
			p.Positive[i] = label == a
		}
		if solutions[a], err = solver(ctx, rows, p); err != nil || !l.recipe.Centre {
			return err
		}
		var sum, count float32
		for i, own := range p.Positive {
			if own {
				sum, count = sum+svm.Dot(rows[i], solutions[a].Weights), count+1
			}
		}
		if sum > 0 {
			multiply(solutions[a].Weights, min(count/sum, maxBoost))
		}
		return nil
	})
}

// costShares returns each entry's share of the cost, or nil if all have a whole one.
func (l *lesson) costShares() (shares []float64) {
	if !l.recipe.ByTake {
		return nil
	}
	sizes := map[unit]float64{}
	for _, e := range l.entries {
		sizes[takeOf(e)]++
	}
	for _, e := range l.entries {
		shares = append(shares, 1/sizes[takeOf(e)])
	}
	return shares
}

type solver func(context.Context, [][]float32, svm.Problem) (svm.Solution, error)

// maxBoost keeps a machine that learnt nothing from being scaled up into noise.
const maxBoost = 4

func rowsOf(entries []*entry) []*row {
	rows := make([]*row, len(entries))
	for i, e := range entries {
		rows[i] = e.row
	}
	return rows
}

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}

// parallel calls do for 0 to n − 1 on all cores, and returns the first error.
func parallel(n int, do func(i int) error) error {
	if n == 1 {
		return do(0)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}
