// Package backlog gets the vectors of takes from their stored frames. A take is
// stored as soon as it has been performed, so neither a slow server nor a reload
// can lose it.
package backlog

import (
	"context"
	"iter"
	"maps"
	"slices"
	"sync/atomic"

	"golang.org/x/time/rate"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/wasm/clock"
	"egolens/wasm/job"
	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/samples"
	"egolens/wasm/workspace"
)

// retry is the seconds after which takes that the extractor refused are tried again.
const retry = 5

// Backlog reads one project's waiting takes, oldest first.
type Backlog struct {
	monitor   *monitor.Monitor
	link      *link.Link
	workspace *workspace.Workspace
	crowded   bool

	live     map[string][]*samples.Live // by take: its samples as the live view saw them
	switches int                        // changes of network under way, which make this work useless
	reading  string
	progress float64
	problem  error
}

// State is what the page shows while takes wait for the server.
type State struct {
	// Takes are the IDs of those that wait.
	Takes []string `json:"takes"`
	// Reading is the one whose turn it is, and Progress how much of it has been read.
	Reading  string  `json:"reading"`
	Progress float64 `json:"progress"`
	// Problem says why the server refused one. It is tried again.
	Problem string `json:"problem"`
}

// Start reads waiting takes for as long as ctx lasts. crowded says that the page shares its network with a class.
func Start(ctx context.Context, m *monitor.Monitor, l *link.Link, w *workspace.Workspace, crowded bool) *Backlog {
	b := &Backlog{monitor: m, link: l, workspace: w, crowded: crowded, live: map[string][]*samples.Live{}}
	m.Go(func() { b.run(ctx) })
	return b
}

// Expect says that some of a new take's vectors may come from the live view.
func (b *Backlog) Expect(take string, seen []*samples.Live) {
	if b.waits(take) {
		b.live[take] = seen
	}
}

// Takes returns the IDs of the takes that wait for the server.
func (b *Backlog) Takes() (ids []string) {
	for _, take := range b.workspace.Waiting() {
		if take.Pictures {
			ids = append(ids, take.ID)
		}
	}
	return ids
}

func (b *Backlog) waits(take string) bool { return slices.Contains(b.Takes(), take) }

// State returns nil while no take waits.
func (b *Backlog) State() *State {
	if takes := b.Takes(); len(takes) > 0 {
		return &State{takes, b.reading, b.progress, outcome.Problem(b.problem)}
	}
	return nil
}

func (b *Backlog) run(ctx context.Context) {
	var takes []string
	for b.monitor.Await(ctx, func() bool {
		takes = b.Takes()
		return len(takes) > 0 && b.switches == 0
	}) == nil {
		// One take that fails must not hold up the others.
		var problem error
		for _, id := range takes {
			if err := b.read(ctx, id); err != nil {
				problem = err
			}
		}
		b.monitor.Update(ctx, func() {
			b.reading, b.progress, b.problem = "", 0, problem
			maps.DeleteFunc(b.live, func(take string, _ []*samples.Live) bool { return !b.waits(take) })
		})
		if problem != nil {
			_ = clock.Sleep(ctx, retry) // the loop sees an ended context
		}
	}
}

// read stores one take's vectors, unless they cease to be wanted.
func (b *Backlog) read(ctx context.Context, id string) (problem error) {
	var footage workspace.Footage
	var spec feature.Spec
	var seen []*samples.Live
	wanted := func() bool {
		return b.switches == 0 && b.waits(id) && footage.Spec(b.workspace.Project().Recipe) == spec
	}
	b.monitor.Update(ctx, func() {
		footage, _ = b.workspace.Footage(id) // a take that has gone is not wanted
		spec, seen, b.reading, b.progress = footage.Spec(b.workspace.Project().Recipe), b.live[id], id, 0
		delete(b.live, id)
	})
	ctx, cancel := b.monitor.Until(ctx, func() bool { return !wanted() })
	defer cancel()

	pace := rate.Sometimes{Interval: job.Interval}
	vectors, err := b.vectors(ctx, footage, spec, seen, func(share float64) {
		pace.Do(func() { b.monitor.Update(ctx, func() { b.progress = share }) })
	})
	b.monitor.Update(ctx, func() {
		if !wanted() {
			return
		}
		if problem = err; err == nil {
			b.workspace.Apply(b.workspace.Project().Teaching, project.Records{footage.VectorsKey(): vectors})
		}
	})
	return problem
}

// vectors returns the record of a take's vectors. It asks the extractor only for those that seen lacks.
func (b *Backlog) vectors(ctx context.Context, footage workspace.Footage, spec feature.Spec, seen []*samples.Live, progress func(share float64)) (record []byte, _ error) {
	var done atomic.Int64
	ready := func() { progress(float64(done.Add(1)) / float64(footage.Samples)) }
	for sample, err := range samples.Complete(ctx, b.link, spec, b.crowded, ready, stored(ctx, footage, seen)) {
		if err != nil {
			return nil, err
		}
		record = project.AppendSample(record, sample.Feature())
	}
	return record, nil
}

// stored yields a take's samples, each with the vector that the live view got for it, if it got one.
func stored(ctx context.Context, footage workspace.Footage, seen []*samples.Live) iter.Seq2[samples.Sample, error] {
	return func(yield func(samples.Sample, error) bool) {
		for n := range footage.Samples {
			pair, err := footage.Pair(n)
			sample := samples.Sample{Pair: pair}
			if n < len(seen) {
				select {
				case <-seen[n].Settled:
					sample.Spec, sample.Vector = seen[n].Spec, seen[n].Vector
				case <-ctx.Done():
					err = ctx.Err()
				}
			}
			if !yield(sample, err) {
				return
			}
		}
	}
}
