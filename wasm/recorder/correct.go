package recorder

import (
	"cmp"
	"fmt"
	"math"

	"egolens/wasm/clock"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/source"
)

// correction is the latest take that Correct made.
type correction struct {
	take   string
	end    float64 // the time of its last sample
	report outcome.Report
}

// Correct makes a take of the window that ended at a recent Time, or of the
// latest. One moment makes one take: to correct it again only moves that take.
func (r *Recorder) Correct(args struct {
	Activity, Performer string
	Time                float64
}) (outcome.Report, error) {
	src, p, window := r.Source(), r.Workspace.Project(), r.Workspace.Window()
	if src == nil {
		return outcome.Report{}, errNoSource
	}
	if err := r.check(src, args.Activity); err != nil {
		return outcome.Report{}, err
	}
	seen := src.Recent(clock.Now()-source.RecentSeconds-window, cmp.Or(args.Time, math.Inf(1)))
	if len(seen) > 0 {
		end := cmp.Or(args.Time, seen[len(seen)-1].Time)
		seen = src.Recent(end-window+0.5/p.Recipe.VideoRate(), end)
	}
	if len(seen) == 0 {
		return outcome.Report{}, fmt.Errorf("that moment is not among the last %d seconds; do the activity again", source.RecentSeconds)
	}

	end := seen[len(seen)-1].Time
	if take, err := p.Take(r.corrected.take); err == nil && math.Abs(end-r.corrected.end) <= window/2 {
		if take.Activity != args.Activity {
			r.corrected.report, err = r.Workspace.MoveTake(struct{ ID, Activity string }{take.ID, args.Activity})
		}
		return r.corrected.report, err
	}
	draft, err := r.Workspace.Draft(r.newTake(src, args.Activity, args.Performer, project.Correction), "", window)
	if err != nil {
		return outcome.Report{}, err
	}
	step, err := r.keep("Correct mistake", draft, seen)
	r.corrected = correction{draft.ID, end, outcome.Report{Text: "Added that moment to " + p.NameOf(args.Activity), Step: step}}
	return r.corrected.report, err
}
