// Package ordered does jobs side by side, and gives their results in the jobs' order.
package ordered

import (
	"cmp"
	"context"
	"iter"
	"sync"
)

// Map yields what work returns for each job, with at most width jobs started
// and not yet yielded. An error among the jobs is yielded in that job's place,
// and no error ends the sequence but that of ctx. Leaving the loop cancels the
// work and waits for it.
//
// The jobs are drawn in a goroutine of their own, so making them overlaps with
// both the work and the caller's loop.
func Map[Job, Result any](ctx context.Context, jobs iter.Seq2[Job, error], width int, work func(context.Context, Job) (Result, error)) iter.Seq2[Result, error] {
	type outcome struct {
		result Result
		err    error
	}
	return func(yield func(Result, error) bool) {
		var group sync.WaitGroup
		defer group.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		// The outcome that the caller awaits is out of the channel, and is one of the width.
		promises := make(chan chan outcome, width-1)
		var cutShort error // set before promises closes
		group.Go(func() {
			defer close(promises)
			for job, err := range jobs {
				promise := make(chan outcome, 1)
				select {
				case promises <- promise:
				case <-ctx.Done():
					cutShort = ctx.Err()
					return
				}
				group.Go(func() {
					o := outcome{err: cmp.Or(err, ctx.Err())}
					if o.err == nil {
						o.result, o.err = work(ctx, job)
					}
					promise <- o
				})
			}
		})
		for promise := range promises {
			if o := <-promise; !yield(o.result, o.err) {
				return
			}
		}
		if cutShort != nil {
			yield(*new(Result), cutShort)
		}
	}
}

// Slice is Map for jobs that are all at hand.
func Slice[Job, Result any](ctx context.Context, jobs []Job, width int, work func(context.Context, Job) (Result, error)) iter.Seq2[Result, error] {
	return Map(ctx, func(yield func(Job, error) bool) {
		for _, job := range jobs {
			if !yield(job, nil) {
				return
			}
		}
	}, width, work)
}
