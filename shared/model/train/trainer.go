// Package train makes models from labelled clips and photos, by the recipe's
// classifier, and predicts what such models would answer for held-out examples.
package train

import (
	"context"
	"errors"
	"maps"
	"slices"

	"egolens/shared/fclayers"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/calibration"
	"egolens/shared/model/fcforest"
	"egolens/shared/model/linear"
	"egolens/shared/model/pooled"
	"egolens/shared/model/rejection"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/model/words"
	"egolens/shared/recipes"
)

// ErrTooFew means that the examples do not show two activities.
var ErrTooFew = errors.New("a model needs examples of at least two activities; add some of another")

// Example is a labelled clip or photo.
type Example struct {
	Label string
	// Group names the person, day or recording. Where there are several, the
	// cross-validation within training holds out whole groups.
	Group string
	// Take is shared by examples that are near copies, such as an episode's
	// photos. They always stay in one fold. Without it the example stands alone.
	Take string
	// Person is who is seen, if that is known. Three or more show how much people
	// differ, which lets a model tell a new person from an untaught action.
	Person string
	// Samples come in time order. A trainer does not keep them.
	Samples []feature.Sample
}

// Trainer holds examples, and trains models on all or some of them. It pools
// each example once and computes each dot product once, so training again
// after a change, or on another fold, costs a fraction of the first time.
//
// Add, Remove, Relabel and Recall must not run beside any other call. The others may
// run together.
type Trainer struct {
	// Tuner is needed if the recipe NeedsTuner.
	Tuner fclayers.Tuner
	// Words are the activities that a recipe for words knows before any example.
	// An example's label need not be among them.
	Words []words.Meaning
	// Yield, unless nil, is called every few milliseconds of training. See parallel.Checkpoint.
	Yield func()

	recipe         recipes.Recipe
	examples       map[int]*example
	added          int
	clips, windows trainset.Cache
}

// example is an Example that has been pooled, as a whole and by windows.
type example struct {
	trainset.Source
	clip    *trainset.Entry
	windows []*trainset.Entry
}

// long reports whether the example is a clip that outlasts a window.
func (e *example) long() bool { return e.clip.Row != e.windows[0].Row }

// entries returns the example's row as a whole clip, or those of its windows.
func (e *example) entries(whole bool) []*trainset.Entry {
	if whole {
		return []*trainset.Entry{e.clip}
	}
	return e.windows
}

func entriesOf(examples []*example, whole bool) (entries []*trainset.Entry) {
	for _, e := range examples {
		entries = append(entries, e.entries(whole)...)
	}
	return entries
}

// New returns a trainer without examples.
func New(r recipes.Recipe) (*Trainer, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	return &Trainer{recipe: r, examples: map[int]*example{}}, nil
}

// Recipe returns the recipe that the trainer follows.
func (t *Trainer) Recipe() recipes.Recipe { return t.recipe }

// Add takes an example and returns its id. Ids count up from 0.
func (t *Trainer) Add(e Example) (int, error) {
	if e.Label == "" {
		return 0, errors.New("the example has no label; name its activity")
	}
	if err := t.recipe.Check(e.Samples); err != nil {
		return 0, err
	}
	added := &example{Source: trainset.Source{ID: t.added, Label: e.Label, Group: e.Group, Take: e.Take, Person: e.Person}}
	for _, window := range t.recipe.Windows(e.Samples) {
		added.windows = append(added.windows, t.windows.Add(&added.Source, pooled.New(t.recipe, window).Sketched()))
	}
	whole := added.windows[0].Row
	if len(added.windows) > 1 && !t.recipe.IsPhoto(e.Samples[0]) && t.recipe.Classifier != recipes.Words {
		whole = pooled.New(t.recipe, e.Samples).Sketched()
	}
	added.clip = t.clips.Add(&added.Source, whole)
	t.examples[added.ID] = added
	t.added++
	return added.ID, nil
}

// Remove forgets an example.
func (t *Trainer) Remove(id int) {
	if e := t.examples[id]; e != nil {
		e.clip.Row = nil
		for _, window := range e.windows {
			window.Row = nil
		}
		delete(t.examples, id)
	}
}

// Relabel gives an example another activity and group.
func (t *Trainer) Relabel(id int, label, group string) {
	if e := t.examples[id]; e != nil {
		e.Label, e.Group = label, group
	}
}

// Products returns the dot products that training has computed so far, to be stored.
func (t *Trainer) Products() []byte { return t.clips.AppendProducts(t.windows.AppendProducts(nil)) }

// Recall spares a trainer that has its examples the Products that an earlier one computed for any of them.
func (t *Trainer) Recall(products []byte) { t.clips.RecallProducts(t.windows.RecallProducts(products)) }

// Train returns a model of all the examples. The same examples in the same
// order give the same model.
func (t *Trainer) Train(ctx context.Context) (*model.Model, error) {
	examples := t.all()
	if t.recipe.Classifier == recipes.Words {
		classes, scorer, err := t.learnWords(ctx, examples)
		if err != nil {
			return nil, err
		}
		return model.New(t.recipe, classes, scorer), nil
	}
	s := &windowed.Scorer{Recipe: t.recipe}
	s.Window, s.LongestClip = lengths(t.recipe, examples)

	set, err := t.set(ctx, examples, false)
	if err != nil {
		return nil, err
	}
	if s.Windows, err = t.learn(ctx, set, windowed.Views(t.recipe)); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(examples, (*example).long) {
		if set, err = t.set(ctx, examples, true); err != nil {
			return nil, err
		}
		if s.Clips, err = t.learn(ctx, set, []feature.Streams{t.recipe.Spec.Streams}); err != nil {
			return nil, err
		}
	}
	return model.New(t.recipe, set.Activities, s), nil
}

func (t *Trainer) all() []*example {
	return slices.SortedFunc(maps.Values(t.examples), func(a, b *example) int { return a.ID - b.ID })
}

// set returns the training set of some examples, as whole clips or as windows.
func (t *Trainer) set(ctx context.Context, examples []*example, whole bool) (*trainset.Set, error) {
	switch set := trainset.New(t.recipe, entriesOf(examples, whole), t.Yield); {
	case len(set.Activities) < 2:
		return nil, ErrTooFew
	case t.recipe.Classifier != recipes.SVM:
		return set, nil
	case whole:
		return set, t.clips.Supply(ctx, set)
	default:
		return set, t.windows.Supply(ctx, set)
	}
}

// learn returns a classifier for each view, and the prototypes.
func (t *Trainer) learn(ctx context.Context, set *trainset.Set, views []feature.Streams) (*windowed.RowScorer, error) {
	classifiers, err := t.classifiers(ctx, set, views)
	if err != nil {
		return nil, err
	}
	return &windowed.RowScorer{Classifiers: classifiers, Prototypes: rejection.Learn(set)}, nil
}

func (t *Trainer) classifiers(ctx context.Context, set *trainset.Set, views []feature.Streams) ([]*windowed.Calibrated, error) {
	if t.recipe.Classifier == recipes.SVM || t.recipe.Classifier == recipes.Words {
		return linear.Train(ctx, set, views)
	}
	only, err := fcforest.Train(ctx, set, t.Tuner)
	return []*windowed.Calibrated{only}, err
}

// lengths returns the seconds that a model's windows last, and its longest clip.
func lengths(r recipes.Recipe, examples []*example) (window, longest float64) {
	var all []float64
	for _, e := range examples {
		all = append(all, e.clip.Span.End-e.clip.Span.Start)
	}
	if window = r.Window; window == 0 {
		window = min(calibration.Quantile(all, 0.5), recipes.MaxWindow)
	}
	return window, calibration.Quantile(all, 1)
}
