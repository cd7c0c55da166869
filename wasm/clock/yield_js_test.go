package clock

import (
	"sync"
	"syscall/js" //nolint:depguard // only JavaScript itself can show that it ran
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestJavaScriptRunsWhileTwoComputationsTakeTurns(t *testing.T) {
	var pause Pause
	var computing sync.WaitGroup
	heard, left := false, 200
	hear := js.FuncOf(func(js.Value, []js.Value) any {
		heard = true
		return nil
	})
	defer hear.Release()
	js.Global().Call("setTimeout", hear, 0)
	for range 2 {
		computing.Go(func() {
			for yield := pause.NewYield(); !heard && left > 0; yield() {
				// Each step outlasts a pause, so the other computation is always ready to go on.
				for began := time.Now(); time.Since(began) <= longestTurn; { //nolint:revive // it stands for work
				}
				left--
			}
		})
	}
	computing.Wait()
	require.Positive(t, left)
}
