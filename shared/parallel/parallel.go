// Package parallel helps long computations share the processor: it spreads a
// loop over all cores, and lets other work run where there is only one thread.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// For calls do for 0 to n − 1, and returns the first error once all calls have ended.
func For(n int, do func(i int) error) error {
	if n == 1 {
		return do(0)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// Checkpoint is what a long computation calls every few milliseconds. It calls
// yield, unless that is nil, and returns an error if the computation should stop.
//
// WebAssembly has one thread and no preemption, so the page passes a yield hook
// that now and then lets other work run. The hook must be safe for concurrent use.
func Checkpoint(ctx context.Context, yield func()) error {
	if yield != nil {
		yield()
	}
	return ctx.Err()
}
