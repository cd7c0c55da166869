package learner

import (
	"context"
	"sync/atomic"
	"time"
)

// slice is how long training may keep the camera and the socket waiting.
const slice = 15 * time.Millisecond

// yielder is a context whose Err now and then lets others run. WebAssembly has
// one thread and no preemption, and long computations ask for Err often.
type yielder struct {
	context.Context
	began   time.Time
	resumed atomic.Int64 // when the last pause ended, since began
}

func yielding(ctx context.Context) context.Context { return &yielder{Context: ctx, began: time.Now()} }

func (y *yielder) Err() error {
	if time.Since(y.began) > time.Duration(y.resumed.Load())+slice {
		// Gosched would not let JavaScript run.
		time.Sleep(time.Millisecond)
		y.resumed.Store(int64(time.Since(y.began)))
	}
	return y.Context.Err()
}
