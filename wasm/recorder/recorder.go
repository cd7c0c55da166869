// Package recorder makes takes of what a source sees: in a series after
// countdowns, or afterwards, to correct a mistake.
package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/practice"
	"egolens/wasm/backlog"
	"egolens/wasm/clock"
	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/samples"
	"egolens/wasm/source"
	"egolens/wasm/training"
	"egolens/wasm/workspace"
)

// Lengths in seconds.
const (
	TakeSeconds      = 4
	CountdownSeconds = 3
	AdaptSeconds     = 10
	maxSeconds       = 120 // of a take, and of a countdown
)

var (
	errNoSource = errors.New("no camera is on; start one, or use the drawn figures")
	errDeleted  = errors.New("an activity was deleted before its take was finished, so that take was skipped")
)

// Recorder records for one project. Set its exported fields before its first use.
type Recorder struct {
	Monitor   *monitor.Monitor
	Workspace *workspace.Workspace
	Trainer   *training.Trainer
	Backlog   *backlog.Backlog
	// Source returns the source that is on, or nil.
	Source func() *source.Source
	// Pooled says that the takes join other people's. A drawn figure then records only what it can really do.
	Pooled bool
	// Performer, if set, performs every take.
	Performer string

	recording *Recording
	corrected correction
}

// Series asks for one take of each activity in turn.
type Series struct {
	// Activities are IDs.
	Activities []string
	Performer  string
	// Seconds and Countdown may be left out.
	Seconds   float64
	Countdown *float64

	origin project.Origin // if not the source's own
}

// Guide is the guided start: it adds activities, and records two takes of each.
func (r *Recorder) Guide(ctx context.Context, args struct {
	Names     []string
	Performer string
}) (outcome.Report, error) {
	var ids []string
	if err := r.Monitor.Change(ctx, func() (err error) {
		if _, err := r.Workspace.Project().Performer(args.Performer); err != nil || r.Source() == nil {
			return cmp.Or(err, errNoSource)
		}
		ids, _, err = r.Workspace.EnsureActivities(args.Names)
		return err
	}); err != nil {
		return outcome.Report{}, err
	}
	// In two rounds, so that an activity's takes differ more than takes made back to back.
	return r.Record(ctx, Series{Activities: slices.Repeat(ids, 2), Performer: args.Performer})
}

// Adapt records a take that shows the model a new room or light.
func (r *Recorder) Adapt(ctx context.Context, args struct{ Activity, Performer string }) (outcome.Report, error) {
	return r.Record(ctx, Series{Activities: []string{args.Activity}, Performer: args.Performer, Seconds: AdaptSeconds, origin: project.Adaptation})
}

// Record records a series, and returns once its takes are stored. Their vectors may come later.
func (r *Recorder) Record(ctx context.Context, series Series) (report outcome.Report, err error) {
	seconds, countdown := cmp.Or(series.Seconds, TakeSeconds), *cmp.Or(series.Countdown, new(float64(CountdownSeconds)))
	if min(seconds, countdown) < 0 || max(seconds, countdown) > maxSeconds {
		return report, fmt.Errorf("a take and its countdown may each last up to %d seconds; choose a shorter time", maxSeconds)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	recording := &Recording{Phase: Countdown, Take: 1, Seconds: countdown, Remaining: countdown, cancel: cancel}
	var src *source.Source
	if err := r.Monitor.Try(ctx, func() (err error) {
		src = r.Source()
		if series.Activities, report.Skipped, err = r.recordable(src, series.Activities); err == nil {
			recording.Activity, recording.Takes, r.recording = series.Activities[0], len(series.Activities), recording
		}
		return err
	}); err != nil {
		return report, err
	}
	defer r.Trainer.Hold(ctx)()
	defer r.Monitor.Update(r.Monitor.Context(), func() {
		r.recording = nil
		src.Figure.Direct("", "")
	})

	kept := 0
	for i, activity := range series.Activities {
		take := r.newTake(src, activity, series.Performer, series.origin)
		stopped, err := r.recordTake(ctx, src, i+1, take, countdown, seconds)
		if err != nil && ctx.Err() != nil {
			return report, outcome.Stopped(ctx, "recording", fmt.Sprintf("Kept %s, and dropped the one under way.", outcome.Count(kept, "take")))
		}
		switch {
		case errors.Is(err, errDeleted):
			report.Skipped = append(report.Skipped, err.Error())
		case err != nil || stopped:
			return report, err
		default:
			kept++
		}
	}
	return report, nil
}

// recordable returns those of some activities that a source can record now, and why it cannot record the others.
func (r *Recorder) recordable(src *source.Source, activities []string) (able, unable []string, err error) {
	switch {
	case src == nil:
		return nil, nil, errNoSource
	case r.recording != nil:
		return nil, nil, errors.New("a take is being recorded; let it finish, or stop it")
	case len(activities) == 0:
		return nil, nil, errors.New("there is no activity to record; add one")
	}
	for _, id := range activities {
		if err := r.check(src, id); err == nil {
			able = append(able, id)
		} else if !slices.Contains(unable, err.Error()) {
			unable = append(unable, err.Error())
		}
	}
	if len(able) == 0 {
		return nil, nil, errors.New(unable[0])
	}
	return able, unable, nil
}

// check says why a source cannot make a take of an activity.
func (r *Recorder) check(src *source.Source, id string) error {
	switch activity, err := r.Workspace.Project().Activity(id); {
	case err != nil:
		return err
	case activity.Retired:
		return fmt.Errorf("your teacher has deleted “%s”; record the other activities", activity.Name)
	case r.Pooled && src.Figure != nil && practice.Named(activity.Name) == "":
		return fmt.Errorf("the drawn figure cannot do “%s”, and another move would mislead the class’s model; leave it out, or use the camera", activity.Name)
	}
	return nil
}

// newTake returns a take with no samples. An empty origin stands for the source's own.
func (r *Recorder) newTake(src *source.Source, activity, performer string, origin project.Origin) project.Take {
	take := project.Take{Activity: activity, Performer: cmp.Or(r.Performer, performer), Origin: cmp.Or(origin, project.Camera)}
	if take.Drawn = src.Figure != nil; take.Drawn {
		take.Origin = cmp.Or(origin, project.Practice)
	}
	return take
}

// recordTake counts down, gathers one take's samples and stores them. It reports whether the series has been stopped.
func (r *Recorder) recordTake(ctx context.Context, src *source.Source, number int, take project.Take, countdown, seconds float64) (stopped bool, err error) {
	const step = 0.2
	var recording *Recording
	var draft *workspace.Draft
	deleted := func() bool { return r.Workspace.Project().NameOf(take.Activity) == "" }
	if err := r.Monitor.Try(ctx, func() (err error) {
		if deleted() {
			return errDeleted
		}
		recording = r.recording
		recording.Activity, recording.Take, recording.Phase, recording.Seconds, recording.seen = take.Activity, number, Countdown, countdown, nil
		src.Figure.Direct(take.Activity, take.Performer)
		draft, err = r.Workspace.Draft(take, "", seconds)
		return cmp.Or(r.check(src, take.Activity), err)
	}); err != nil {
		return false, err
	}
	for left := countdown; left > step/2 && !stopped; left -= step {
		r.Monitor.Update(ctx, func() { recording.Remaining, stopped = left, recording.stopped || deleted() })
		if err := clock.Sleep(ctx, step); err != nil {
			return false, err
		}
	}
	r.Monitor.Update(ctx, func() { recording.begin(seconds) })
	if err := r.Monitor.Await(ctx, func() bool { return !recording.wantsFrames() || deleted() }); err != nil {
		return false, err
	}
	err = r.Monitor.Change(ctx, func() (err error) {
		if stopped = recording.stopped; deleted() && !stopped {
			return errDeleted
		}
		if len(recording.seen) > 0 {
			_, err = r.keep("Record take", draft, recording.seen)
		}
		return err
	})
	return stopped, err
}

// keep stores a source's samples as a take, and returns the step.
func (r *Recorder) keep(name string, draft *workspace.Draft, seen []*samples.Live) (string, error) {
	for _, sample := range seen {
		draft.Add(sample.Sample)
	}
	step, err := r.Workspace.Keep(workspace.Edit{Name: name}, draft)
	r.Backlog.Expect(draft.ID, seen)
	return step, err
}
