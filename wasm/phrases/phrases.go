// Package phrases has the server's text tower read the words of a project's
// activities. An activity is stored as soon as it is typed, so neither a
// missing tower nor a lost server can lose it.
package phrases

import (
	"context"
	"errors"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/ordered"
	"egolens/shared/vec"
	"egolens/shared/wire"
	"egolens/wasm/clock"
	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/workspace"
)

const (
	// retry is the seconds after which phrases that the server refused are tried again.
	retry = 5
	// ahead is how many phrases may await their vectors. It leaves the camera its credits.
	ahead = 3
)

// Reader gets the vectors of one project's phrases.
type Reader struct {
	monitor   *monitor.Monitor
	link      *link.Link
	workspace *workspace.Workspace

	problem error
	nudges  int
}

// State is what the page shows while some activity's words wait for the server.
type State struct {
	// NeedsDownload says that the server lacks the text tower.
	NeedsDownload bool `json:"needsDownload"`
	// Problem says why else the server refused them. They are tried again.
	Problem string `json:"problem"`
}

// Start reads new words for as long as ctx lasts.
func Start(ctx context.Context, m *monitor.Monitor, l *link.Link, w *workspace.Workspace) *Reader {
	r := &Reader{monitor: m, link: l, workspace: w}
	m.Go(func() { r.run(ctx) })
	return r
}

// State returns nil while no words wait. It allows a nil reader.
func (r *Reader) State() *State {
	switch {
	case r == nil || len(r.waiting()) == 0:
		return nil
	case wire.MissingTower(r.problem) != "":
		return &State{NeedsDownload: true}
	}
	return &State{Problem: outcome.Problem(r.problem)}
}

// Nudge has refused phrases tried again at once, as the server has changed. It allows a nil reader.
func (r *Reader) Nudge() {
	if r != nil {
		r.nudges++
	}
}

// waiting returns the activities to read. An imported model has its meanings in it.
func (r *Reader) waiting() []project.Activity {
	if r.workspace.Project().Model.Origin == project.Imported {
		return nil
	}
	return r.workspace.Unread()
}

func (r *Reader) run(ctx context.Context) {
	var waiting []project.Activity
	var known project.Phrases
	var nudges int
	for r.monitor.Await(ctx, func() bool {
		waiting, known, nudges = r.waiting(), r.workspace.Phrases(), r.nudges
		return len(waiting) > 0
	}) == nil {
		// One activity that fails must not hold up the others.
		var problem error
		for _, activity := range waiting {
			if err := r.read(ctx, known.Unread(activity)); err != nil {
				problem = err
			}
		}
		r.monitor.Update(ctx, func() { r.problem = problem })
		if problem != nil {
			pause, cancel := context.WithTimeout(ctx, clock.Duration(retry))
			_ = r.monitor.Await(pause, func() bool { return r.nudges != nudges || !slices.Equal(r.waiting(), waiting) }) // either way, it is time to try again
			cancel()
		}
	}
}

// read gives the workspace the vectors of some phrases.
func (r *Reader) read(ctx context.Context, phrases []string) error {
	each := func(yield func(string, error) bool) {
		for i := 0; i < len(phrases) && yield(phrases[i], nil); {
			i++
		}
	}
	vectors, done := project.Phrases{}, 0
	for result, err := range ordered.Map(ctx, each, ahead, func(ctx context.Context, phrase string) (*wire.Result, error) {
		return r.link.Extract(ctx, wire.Request{Spec: feature.Words, Phrase: phrase})
	}) {
		if err != nil {
			return err
		}
		if !vec.Finite(result.Vector) {
			return errors.New("the server's vector of some words holds impossible numbers; restart it")
		}
		vectors[phrases[done]] = result.Vector
		done++
	}
	return r.monitor.Change(ctx, func() error {
		r.workspace.AddPhrases(vectors)
		return nil
	})
}

// Prepare has the server load the text tower, if it has it, while someone is still typing.
func (r *Reader) Prepare(ctx context.Context, _ struct{}) (outcome.Report, error) {
	_, _ = r.link.Once(ctx, wire.Request{Spec: feature.Words, Phrase: "an activity"}, 0) // the words themselves will meet any failure
	return outcome.Report{}, nil
}
