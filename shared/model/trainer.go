package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/head"
	"egolens/shared/timeline"
)

// ErrTooFew means that the examples do not show two activities.
var ErrTooFew = errors.New("a model needs examples of at least two activities; add some of another")

// Example is a labelled clip or photo.
type Example struct {
	Label string
	// Group names the person, day or recording. Where there are several, the
	// folds that choose and calibrate hold out whole groups.
	Group string
	// Take is shared by examples that are near copies, such as an episode's
	// photos. They always stay in one fold. Without it the example stands alone.
	Take string
	// Samples come in time order. A trainer does not keep them.
	Samples []feature.Sample
}

// Trainer holds examples, and trains models on all or some of them. It pools
// each example once and computes each dot product once, so training again
// after a change, or on another fold, costs a fraction of the first time.
//
// Add, Remove and Relabel must not run beside any other call. The others may
// run together. Training calls Err on its context every few milliseconds.
type Trainer struct {
	// Tuner is needed if the recipe NeedsTuner.
	Tuner head.Tuner

	recipe   Recipe
	examples map[int]*example
	added    int
	// Pooling's maximum grows with length, so clips and windows are learnt apart.
	clips, windows tier
}

type example struct {
	id                 int
	label, group, take string
	clip               *entry
	windows            []*entry
}

// long reports whether the example is a clip that outlasts a window.
func (e *example) long() bool { return e.clip.row != e.windows[0].row }

// NewTrainer returns a trainer without examples.
func NewTrainer(r Recipe) (*Trainer, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	return &Trainer{recipe: r, examples: map[int]*example{}}, nil
}

// Add takes an example and returns its id. Ids count up from 0.
func (t *Trainer) Add(e Example) (int, error) {
	if e.Label == "" {
		return 0, errors.New("the example has no label; name its activity")
	}
	if err := t.recipe.check(e.Samples); err != nil {
		return 0, err
	}
	added := &example{id: t.added, label: e.Label, group: e.Group, take: e.Take}
	for _, window := range t.recipe.Windows(e.Samples) {
		added.windows = append(added.windows, t.windows.add(added, t.recipe.row(window).sketched()))
	}
	whole := added.windows[0].row
	if len(added.windows) > 1 && !t.recipe.isPhoto(e.Samples[0]) {
		whole = t.recipe.row(e.Samples).sketched()
	}
	added.clip = t.clips.add(added, whole)
	t.examples[added.id] = added
	t.added++
	return added.id, nil
}

// Remove forgets an example.
func (t *Trainer) Remove(id int) {
	if e := t.examples[id]; e != nil {
		e.clip.row = nil
		for _, window := range e.windows {
			window.row = nil
		}
		delete(t.examples, id)
	}
}

// Relabel gives an example another activity and group.
func (t *Trainer) Relabel(id int, label, group string) {
	if e := t.examples[id]; e != nil {
		e.label, e.group = label, group
	}
}

// Train returns a model of all the examples. The same examples in the same
// order give the same model.
func (t *Trainer) Train(ctx context.Context) (*Model, error) {
	examples := t.all()
	m := &Model{Recipe: t.recipe}
	m.window, m.longest = lengths(t.recipe, examples)

	windows, err := t.lesson(ctx, examples, false)
	if err != nil {
		return nil, err
	}
	m.setClasses(windows.activities)
	if m.windows, err = windows.learn(ctx, t.recipe.views()); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(examples, (*example).long) {
		clips, err := t.lesson(ctx, examples, true)
		if err != nil {
			return nil, err
		}
		if m.clips, err = clips.learn(ctx, []feature.Streams{t.recipe.Spec.Streams}); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// HoldOut returns, for each test example, what Classify would answer with a
// model of the train examples. Nothing that is learnt sees a test example.
func (t *Trainer) HoldOut(ctx context.Context, train, test []int) ([]timeline.Moment, error) {
	taught, err := t.find(train)
	if err != nil {
		return nil, err
	}
	tested, err := t.find(test)
	if err != nil {
		return nil, err
	}
	// Each example is put to the part of the model that Classify would use.
	type part struct {
		clips   bool
		streams feature.Streams
	}
	long, asked := slices.ContainsFunc(taught, (*example).long), map[part][]int{}
	for i, e := range tested {
		streams := t.recipe.view(View{}, e.clip.row)
		p := part{long && streams == t.recipe.Spec.Streams, streams}
		asked[p] = append(asked[p], i)
	}
	moments := make([]timeline.Moment, len(test))
	for p, indexes := range asked {
		l, err := t.lesson(ctx, taught, p.clips)
		if err != nil {
			return nil, err
		}
		var entries []*entry
		for _, i := range indexes {
			entries = append(entries, tested[i].entries(p.clips)...)
		}
		answers, err := l.answer(ctx, p.streams, entries)
		if err != nil {
			return nil, err
		}
		for _, i := range indexes {
			n := len(tested[i].entries(p.clips))
			moments[i], answers = timeline.Blend(answers[:n]), answers[n:]
		}
	}
	return moments, nil
}

func (e *example) entries(clip bool) []*entry {
	if clip {
		return []*entry{e.clip}
	}
	return e.windows
}

func (t *Trainer) all() []*example {
	return slices.SortedFunc(maps.Values(t.examples), func(a, b *example) int { return a.id - b.id })
}

func (t *Trainer) find(ids []int) ([]*example, error) {
	examples := make([]*example, len(ids))
	for i, id := range ids {
		if examples[i] = t.examples[id]; examples[i] == nil {
			return nil, fmt.Errorf("there is no example %d; use an id that Add returned", id)
		}
	}
	return examples, nil
}

// lengths returns the seconds that a model's windows last, and its longest clip.
func lengths(r Recipe, examples []*example) (window, longest float64) {
	var all []float64
	for _, e := range examples {
		all = append(all, e.clip.span.End-e.clip.span.Start)
	}
	if window = r.Window; window == 0 {
		window = min(quantile(all, 0.5), MaxWindow)
	}
	return window, quantile(all, 1)
}
