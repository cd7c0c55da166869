// Package clock tells and waits for time in seconds, the unit of every time in the Studio.
package clock

import (
	"context"
	"time"
)

// Now is the seconds since 1970. Unlike a monotonic clock, it shows that a laptop has slept.
func Now() float64 { return float64(time.Now().UnixMicro()) / 1e6 }

// Duration converts seconds.
func Duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

// Sleep waits for some seconds, and returns the context's error if it ends first.
func Sleep(ctx context.Context, seconds float64) error {
	select {
	case <-time.After(Duration(seconds)):
	case <-ctx.Done():
	}
	return ctx.Err()
}
