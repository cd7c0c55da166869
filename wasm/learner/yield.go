package learner

import (
	"sync/atomic"
	"time"
)

// longestTurn is how long training may keep the camera and the socket waiting.
const longestTurn = 15 * time.Millisecond

// newYield returns a hook for train.Trainer.Yield, which lets other work run
// whenever longestTurn has passed since it last did.
func newYield() func() {
	began := time.Now()
	var resumed atomic.Int64 // when the last pause ended, as a time since began
	return func() {
		if time.Since(began) > time.Duration(resumed.Load())+longestTurn {
			time.Sleep(time.Millisecond) // Gosched would not let JavaScript run
			resumed.Store(int64(time.Since(began)))
		}
	}
}
