package clock

import (
	"sync/atomic"
	"time"
)

// longestTurn is how long a computation may keep the camera and the socket waiting.
const longestTurn = 15 * time.Millisecond

// NewYield returns a hook for parallel.Checkpoint, which lets other work run
// whenever longestTurn has passed since it last did.
func NewYield() func() {
	began := time.Now()
	var resumed atomic.Int64 // when the last pause ended, as a time since began
	return func() {
		if time.Since(began) > time.Duration(resumed.Load())+longestTurn {
			time.Sleep(time.Millisecond) // Gosched would not let JavaScript run
			resumed.Store(int64(time.Since(began)))
		}
	}
}
