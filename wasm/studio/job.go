package studio

import (
	"context"
	"slices"
)

// progressInterval is the least time, in seconds, between reports of a job's progress.
const progressInterval = 0.3

// job is long work on files or takes. Several may run; the page shows the latest.
type job struct {
	Title    string  `json:"title"`
	Progress float64 `json:"progress"`

	cancel   context.CancelFunc
	reported float64
}

// runJob shows work as a job while it lasts.
func (s *Studio) runJob(ctx context.Context, title string, work func(context.Context, *job) error) error {
	jobCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	j := &job{Title: title, cancel: cancel}
	s.update(ctx, func() { s.desk.jobs = append(s.desk.jobs, j) })
	defer s.update(ctx, func() {
		s.desk.jobs = slices.DeleteFunc(s.desk.jobs, func(other *job) bool { return other == j })
	})
	return work(jobCtx, j)
}

// due reports whether the page should hear of the job's progress again. Only the job's own goroutine asks.
func (j *job) due() bool {
	if now() < j.reported+progressInterval {
		return false
	}
	j.reported = now()
	return true
}

func (s *Studio) progress(ctx context.Context, j *job, share float64) {
	if j.due() {
		s.update(ctx, func() { j.Progress = min(share, 1) })
	}
}

func (s *Studio) cancelJob(none) error {
	if jobs := s.desk.jobs; len(jobs) > 0 {
		jobs[len(jobs)-1].cancel()
	}
	return nil
}
