// Package learner keeps a train.Trainer in step with a project's takes, so
// that a change costs only the work for the takes that it touches.
package learner

import (
	"context"
	"slices"
	"sync"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/model/words"
	"egolens/shared/parallel"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
	"egolens/wasm/clock"
	"egolens/wasm/project"
)

// Learner trains on one project. Load, Train, Products and Measure are for one
// goroutine; Nearest is for any.
type Learner struct {
	read  func(key string) ([]byte, error)
	pause *clock.Pause

	mu      sync.Mutex     // keeps Nearest away from Load
	recipe  recipes.Recipe // that of the model
	trainer *train.Trainer
	takes   []labelledTake
	// The trainer knows activities by name, so that a model does not depend on random IDs.
	names, ids map[string]string
	windows    map[cut][]window
	yield      func()
	recalled   bool // the stored dot products have been read

	// A project that learns along time has these in place of the trainer's examples.
	none       string // the ID of project.Teaching.None
	recordings []recording
	byPerson   bool
}

// window is one example of the trainer's.
type window struct {
	id int
	timeline.Span
}

// New returns a learner that reads a project's records with read.
func New(read func(key string) ([]byte, error), pause *clock.Pause) *Learner {
	return &Learner{read: read, pause: pause}
}

// Load brings the trainer's examples and words up to date. If it is cancelled,
// the next call goes on from where it stopped.
func (l *Learner) Load(ctx context.Context, t project.Teaching, phrases project.Phrases) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if recipe := t.ModelRecipe(); l.trainer == nil || l.recipe != recipe {
		if l.trainer, err = train.New(recipe); err != nil {
			return err
		}
		l.recipe, l.windows = recipe, map[cut][]window{}
	}
	if l.trainer.Words, err = meanings(ctx, t, phrases); err != nil {
		return err
	}
	l.yield = l.pause.NewYield() // a round of work starts with a whole turn
	l.trainer.Yield = l.yield
	l.takes, l.names, l.ids = labelledTakes(t), map[string]string{}, map[string]string{}
	for _, activity := range t.Activities {
		l.names[activity.ID], l.ids[activity.Name] = activity.Name, activity.ID
	}
	none, alongTime := t.None()
	if l.none, l.recordings = none.ID, nil; alongTime {
		l.takes = nil
		l.dropOthers()
		return l.loadRecordings(ctx, t)
	}
	l.dropOthers()
	shift := sync.OnceValues(func() ([]float32, error) { return l.shift(planMove(t)) })
	for _, labelled := range l.takes {
		if err := parallel.Checkpoint(ctx, l.trainer.Yield); err != nil {
			return err
		}
		if l.windows[labelled.cut] == nil {
			if err := l.add(t, labelled, shift); err != nil {
				return err
			}
		}
		for _, w := range l.windows[labelled.cut] {
			l.trainer.Relabel(w.id, l.names[labelled.activity], labelled.person)
		}
	}
	return l.recall()
}

// meanings returns those of the activities that words can recognise.
func meanings(ctx context.Context, t project.Teaching, phrases project.Phrases) ([]words.Meaning, error) {
	described := phrases.Described(t)
	if len(described) == 0 {
		return nil, nil
	}
	codes := make([]codebook.Code, len(described))
	for i, activity := range described {
		codes[i] = activity.Code()
	}
	all, err := words.Describe(ctx, codes, phrases.Embed)
	for i := range all {
		all[i].Activity = described[i].Name
	}
	return all, err
}

func (l *Learner) dropOthers() {
	kept := map[cut][]window{}
	for _, labelled := range l.takes {
		kept[labelled.cut] = l.windows[labelled.cut]
		delete(l.windows, labelled.cut)
	}
	for _, windows := range l.windows {
		l.remove(windows)
	}
	l.windows = kept
}

func (l *Learner) remove(windows []window) {
	for _, w := range windows {
		l.trainer.Remove(w.id)
	}
}

// samples reads the part of a take that is taught from.
func (l *Learner) samples(take project.Take) ([]feature.Sample, error) {
	record, err := l.read(take.VectorsKey())
	if err != nil {
		return nil, err
	}
	samples, err := take.DecodeSamples(l.recipe, record)
	if err != nil {
		return nil, err
	}
	samples = trim(samples, take.Start, take.End)
	if rate := l.recipe.VideoRate(); float64(take.Samples) > 1.5*rate*take.Duration {
		return thin(samples, rate), nil // it was recorded under a faster recipe
	}
	return samples, nil
}

// thin keeps so many samples a second, from the first on.
func thin(samples []feature.Sample, rate float64) (kept []feature.Sample) {
	const early = 0.1 // of the time between two that are kept
	for _, sample := range samples {
		if (sample.Time-samples[0].Time)*rate >= float64(len(kept))-early {
			kept = append(kept, sample)
		}
	}
	return kept
}

func (l *Learner) add(t project.Teaching, labelled labelledTake, shift func() ([]float32, error)) error {
	take, err := t.Take(labelled.take)
	if err != nil {
		return err
	}
	samples, err := l.samples(*take)
	if err != nil {
		return err
	}
	if labelled.scene != "" {
		by, err := shift()
		if err != nil {
			return err
		}
		shiftAll(samples, by)
	}
	step := 1 / l.recipe.VideoRate()
	var windows []window
	for _, samples := range l.recipe.Windows(samples) {
		id, err := l.trainer.Add(train.Example{Label: l.names[labelled.activity], Group: labelled.person, Take: take.ID, Person: labelled.person, Samples: samples})
		if err != nil {
			l.remove(windows)
			return err
		}
		windows = append(windows, window{id, timeline.Span{Start: samples[0].Time, End: samples[len(samples)-1].Time + step}})
	}
	l.windows[labelled.cut] = windows
	return nil
}

// trim returns the samples from start up to end, or the one showing at start if there are none.
func trim(samples []feature.Sample, start, end float64) []feature.Sample {
	before := func(time float64) (n int) {
		for n < len(samples) && samples[n].Time < time-1e-3 {
			n++
		}
		return n
	}
	first, last := before(start), before(end)
	if first < last {
		return samples[first:last]
	}
	return samples[max(first-1, 0):][:1]
}

// Train returns the model of what was last loaded. Its labels are the activities' IDs.
func (l *Learner) Train(ctx context.Context) (m *model.Model, err error) {
	if l.none != "" {
		m, err = l.trainAlongTime(ctx, l.recordings)
	} else {
		m, err = l.trainer.Train(ctx)
	}
	if err != nil {
		return nil, err
	}
	return m.Relabel(func(name string) string { return l.ids[name] }), nil
}

// Nearest is the stretch of a take that most resembles a window.
type Nearest struct {
	Take string `json:"take"`
	timeline.Span
	Similarity float64 `json:"similarity"`
}

// Nearest searches the takes of one activity. It returns nil, rather than
// wait, while Load is running or has yet to load t.
func (l *Learner) Nearest(t project.Teaching, samples []feature.Sample, activity string, view model.View) *Nearest {
	if !l.mu.TryLock() {
		return nil
	}
	defer l.mu.Unlock()
	if l.names[activity] == "" || l.recipe != t.ModelRecipe() {
		return nil
	}
	neighbour, found := l.trainer.Nearest(samples, l.names[activity], view)
	for cut, windows := range l.windows {
		if i := slices.IndexFunc(windows, func(w window) bool { return w.id == neighbour.ID }); found && i >= 0 {
			if _, err := t.Take(cut.take); err == nil {
				return &Nearest{cut.take, windows[i].Span, neighbour.Similarity}
			}
		}
	}
	return nil
}
