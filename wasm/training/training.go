// Package training has an open project's model, and then its quality, follow its takes.
package training

import (
	"context"
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/wasm/learner"
	"egolens/wasm/monitor"
	"egolens/wasm/project"
	"egolens/wasm/workspace"
)

// Trainer trains on one project.
type Trainer struct {
	// KeepImported has an imported model stay whatever is taught, until it is given up.
	KeepImported bool
	// Expecting, unless nil, reports whether takes are on their way from other devices.
	Expecting func() bool

	monitor   *monitor.Monitor
	workspace *workspace.Workspace
	learner   *learner.Learner
	warn      func(error)

	holds   int  // series of takes under way, for whose end training waits
	awake   bool // the learner holds the takes, or is wanted to
	warm    bool // it has had its first round
	studied int  // the revision that it holds
	failed  int  // the revision that could not be trained
	failure error
}

// Start trains for as long as ctx lasts. It tells warn of a failure.
func Start(ctx context.Context, m *monitor.Monitor, w *workspace.Workspace, warn func(error)) *Trainer {
	t := &Trainer{monitor: m, workspace: w, learner: learner.New(w.Folder().Read, &m.Pause), warn: warn, studied: -1, failed: -1}
	m.Go(func() { t.run(ctx) })
	return t
}

// Lacking says what is missing before a new model can be trained, or is "".
func (t *Trainer) Lacking() string {
	p, covered := t.workspace.Project(), workspace.Covered(t.workspace.Taught())
	m := t.workspace.Model()
	if p.Model.Origin == project.Imported && t.KeepImported {
		return "This model stays until you choose your own."
	}
	if p.Model.Origin == project.Imported && m != nil {
		// A new model would forget the activities whose takes are not here.
		for _, activity := range p.Activities {
			if !covered[activity.ID] && slices.Contains(m.Activities, activity.ID) {
				if p.Recipe.UsesWords() {
					return "This model came without its takes, so it stays as it is, whatever you add or change."
				}
				return fmt.Sprintf("This model came without its takes, and stays until each of its activities has one. Next: “%s”.", activity.Name)
			}
		}
	}
	switch {
	case t.failed == p.Revision:
		return "Training failed: " + t.failure.Error()
	case p.Recipe.UsesWords() && t.workspace.Learnable():
		return ""
	case m == nil && slices.ContainsFunc(t.workspace.Waiting(), func(take project.Take) bool { return take.Pictures }):
		return "The model follows once the server has read every take."
	case p.Recipe.UsesWords() && len(p.Activities) == 0:
		return "Type the name of an activity, or add the everyday ones."
	case p.Recipe.UsesWords():
		return "The model follows once an activity’s words have been read, or it has a take."
	case len(p.Activities) < 2:
		return "Add at least two activities, and record a take of each."
	case len(covered) == 0:
		return "Record a take of at least two activities."
	case len(covered) == 1:
		return "Record a take of a second activity."
	}
	return ""
}

// Training reports whether a new model is on its way.
func (t *Trainer) Training() bool {
	p := t.workspace.Project()
	return p.Trained != p.Revision && t.Lacking() == ""
}

// Measuring reports whether a new quality is.
func (t *Trainer) Measuring() bool {
	p := t.workspace.Project()
	return t.Training() || p.Measured != p.Revision && p.Model.Origin == project.Trained && t.failed != p.Revision
}

// Trained waits for a model that is on its way.
func (t *Trainer) Trained(ctx context.Context) error {
	return t.monitor.Await(ctx, func() bool { return !t.Training() })
}

// Hold keeps the model as it is until the returned function is called, outside a turn.
func (t *Trainer) Hold(ctx context.Context) (release func()) {
	if !t.monitor.Run(ctx, func() { t.holds++; t.Wake() }) {
		return func() {}
	}
	return func() { t.monitor.Update(t.monitor.Context(), func() { t.holds-- }) }
}

// Wake has the learner study the stored takes. That takes seconds in a large project,
// which are better spent while a new take is being performed than after it.
func (t *Trainer) Wake() {
	if !t.awake {
		t.awake = true
		t.monitor.Publish()
	}
}

// Nearest returns the stretch of an activity's takes that most resembles a
// window. It returns nil until the takes are in memory, and sends for them.
func (t *Trainer) Nearest(window []feature.Sample, activity string) *learner.Nearest {
	t.Wake()
	return t.learner.Nearest(t.workspace.Taught(), window, activity, t.workspace.Model().View)
}

// round is the work that one revision of the project needs.
type round struct {
	revision       int
	teaching       project.Teaching
	phrases        project.Phrases
	train, measure bool
	// first is for the first training on single takes since the project was opened. It computes
	// the dot products that were not stored, which the learner keeps for the later ones.
	first bool
}

func (t *Trainer) run(ctx context.Context) {
	var r round
	for t.monitor.Await(ctx, func() bool {
		r = round{t.workspace.Project().Revision, t.workspace.Taught(), t.workspace.Phrases(), t.Training(), t.Measuring(), false}
		if t.holds > 0 {
			r.train, r.measure = false, false
		}
		r.first = !t.warm && (t.awake || r.train) && t.workspace.Learnable() && len(r.teaching.Takes) > 0 && !r.teaching.AlongTime()
		// A learner that is awake studies every change, so that it lets go of the vectors of erased takes.
		return t.failed != r.revision && (r.measure || r.first || t.holds == 0 && t.awake && t.studied != r.revision)
	}) == nil {
		if err := t.catchUp(ctx, r); err != nil {
			_ = t.ifCurrent(ctx, r, func() error { // a round that has been overtaken has not failed
				t.failed, t.failure = r.revision, err
				t.warn(fmt.Errorf("training failed: %w", err))
				return nil
			})
		}
	}
}

// catchUp does a round's work, and gives up once the project has changed.
func (t *Trainer) catchUp(life context.Context, r round) (err error) {
	revision := r.revision
	ctx, cancel := t.monitor.Until(life, func() bool { return t.workspace.Project().Revision != revision })
	defer cancel()
	if err := t.learner.Load(ctx, r.teaching, r.phrases); err != nil {
		return err
	}
	t.monitor.Run(ctx, func() { t.awake, t.studied = true, r.revision })
	var m *model.Model
	switch {
	case r.first:
		// A change does not stop this one, or the next would have to start from nothing again.
		if m, err = t.learner.Train(life); err == nil {
			t.monitor.Run(life, func() { t.warm = true })
		}
	case r.train:
		m, err = t.learner.Train(ctx)
	}
	if err != nil {
		return err
	}
	if r.train {
		if err := t.ifCurrent(ctx, r, func() error { return t.workspace.Install(m, project.Trained) }); err != nil {
			return err
		}
	}
	if m != nil {
		products := t.learner.Products()
		if err := t.ifCurrent(ctx, r, func() error { t.workspace.KeepProducts(products); return nil }); err != nil {
			return err
		}
	}
	if !r.measure {
		return nil
	}
	quality, err := t.learner.Measure(ctx)
	if err != nil {
		return err
	}
	return t.ifCurrent(ctx, r, func() error {
		t.workspace.SetQuality(quality, len(t.workspace.Waiting()) > 0 || t.Expecting != nil && t.Expecting())
		return nil
	})
}

// ifCurrent makes a change unless the project has moved on from a round's revision.
func (t *Trainer) ifCurrent(ctx context.Context, r round, change func() error) error {
	return t.monitor.Change(ctx, func() error {
		if t.workspace.Project().Revision != r.revision {
			return context.Canceled
		}
		return change()
	})
}
