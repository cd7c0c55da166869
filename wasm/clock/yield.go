package clock

import (
	"sync/atomic"
	"time"
)

// longestTurn is how long a computation may keep the camera and the socket waiting.
const longestTurn = 15 * time.Millisecond

// Pause has long computations rest together. JavaScript runs only while every goroutine
// waits, so two that slept in turn would freeze the page's commands. The zero Pause is ready.
type Pause struct {
	until atomic.Pointer[time.Time] // nil between pauses
}

// NewYield returns a hook for parallel.Checkpoint. It begins a pause whenever
// longestTurn has passed since its last, and joins any that another has begun.
func (p *Pause) NewYield() func() {
	began := time.Now()
	var resumed atomic.Int64 // when the last pause ended, as a time since began
	return func() {
		if p.until.Load() == nil && time.Since(began) <= time.Duration(resumed.Load())+longestTurn {
			return
		}
		// Whoever joins puts off the end for all.
		p.until.Store(new(time.Now().Add(time.Millisecond)))
		for until := p.until.Load(); until != nil; until = p.until.Load() {
			time.Sleep(time.Until(*until)) // Gosched would not let JavaScript run
			p.until.CompareAndSwap(until, nil)
		}
		resumed.Store(int64(time.Since(began)))
	}
}
