package vectors

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// PhotosAtOnce is how many photos are under way together. It fills a GPU's batch.
const PhotosAtOnce = 32

// VideosAtOnce is how many videos are, so that the network has work while the
// next short one is opened.
func VideosAtOnce() int { return min(runtime.GOMAXPROCS(0)+1, 8) }

// InOrder yields what work returns for each job, in the jobs' order, with at most
// width of them started and not yet yielded. It goes on after an error. Leaving
// the loop cancels the work and waits for it.
func InOrder[Job, Result any](ctx context.Context, jobs []Job, width int, work func(context.Context, Job) (Result, error)) iter.Seq2[Result, error] {
	type outcome struct {
		result Result
		err    error
	}
	return func(yield func(Result, error) bool) {
		var group sync.WaitGroup
		defer group.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		var started []chan outcome
		for next := 0; next < len(jobs) || len(started) > 0; started = started[1:] {
			for ; next < len(jobs) && len(started) < width; next++ {
				job, done := jobs[next], make(chan outcome, 1)
				started = append(started, done)
				group.Go(func() {
					var o outcome
					if o.err = ctx.Err(); o.err == nil {
						o.result, o.err = work(ctx, job)
					}
					done <- o
				})
			}
			if o := <-started[0]; !yield(o.result, o.err) {
				return
			}
		}
	}
}
