// Package job runs long work on files or takes, which the page shows with its
// progress and a way to cancel it.
package job

import (
	"context"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
)

// Interval is the least time between reports of progress.
const Interval = 300 * time.Millisecond

// Job is work under way.
type Job struct {
	// Doing is such as "reading walk.mp4".
	Doing    string  `json:"doing"`
	Progress float64 `json:"progress"`
	// Left is a sentence on what would be left of the work if it stopped now.
	// Only the job's own goroutine uses it.
	Left string `json:"-"`

	monitor *monitor.Monitor
	cancel  context.CancelCauseFunc
	pace    rate.Sometimes
}

// List holds the jobs under way.
type List struct {
	monitor *monitor.Monitor
	jobs    []*Job
}

// NewList returns an empty list.
func NewList(m *monitor.Monitor) *List { return &List{monitor: m} }

// Run shows work as a job while it lasts. Work that is stopped ends in outcome.Stopped.
func (l *List) Run(ctx context.Context, doing string, work func(context.Context, *Job) error) error {
	jobCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	j := &Job{Doing: doing, monitor: l.monitor, cancel: cancel, pace: rate.Sometimes{Interval: Interval}}
	l.monitor.Update(ctx, func() { l.jobs = append(l.jobs, j) })
	defer l.monitor.Update(l.monitor.Context(), func() {
		l.jobs = slices.DeleteFunc(l.jobs, func(other *Job) bool { return other == j })
	})
	err := work(jobCtx, j)
	if err != nil && jobCtx.Err() != nil {
		return outcome.Stopped(jobCtx, doing, j.Left)
	}
	return err
}

// Latest returns the job that the page shows, or nil.
func (l *List) Latest() *Job {
	if len(l.jobs) == 0 {
		return nil
	}
	return l.jobs[len(l.jobs)-1]
}

// StopAll stops every job, for a cause such as "the takes were erased".
func (l *List) StopAll(cause error) {
	for _, j := range l.jobs {
		j.cancel(cause)
	}
}

// Cancel stops the job as its user would. It allows a nil job.
func (j *Job) Cancel() {
	if j != nil {
		j.cancel(nil)
	}
}

// Advance shows the job's progress, and runs any further changes in the same
// turn. It does nothing if the page has been told very lately.
func (j *Job) Advance(ctx context.Context, share float64, changes ...func()) {
	j.pace.Do(func() {
		j.monitor.Update(ctx, func() {
			j.Progress = min(share, 1)
			for _, change := range changes {
				change()
			}
		})
	})
}
