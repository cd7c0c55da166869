package link

import (
	"context"
	"errors"
	"time"

	"egolens/shared/wire"
)

// A lost connection is dialled again after firstRetry, and then after twice as long each time, up to lastRetry.
const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 2 * time.Second
)

// Phase is how a link stands.
type Phase string

// The phases.
const (
	Connecting Phase = "connecting"
	Open       Phase = "open"
	Lost       Phase = "lost"
)

// Status is what a page shows of a link.
type Status struct {
	Phase Phase `json:"status"`
	// Devices says what each backbone that has loaded runs on, such as "CPU (int8)".
	Devices map[string]string `json:"devices,omitempty"`
	// Notice says what the server is waiting for, such as a download, or why it refuses.
	Notice string `json:"notice"`
	// Slow is not nil while the extractor cannot keep up with a camera.
	Slow *Slowness `json:"slow"`
}

// Keep keeps one connection of the link open until ctx ends, and reports each change
// of status. A Conn from dial reports a failure to connect through Receive.
func (l *Link) Keep(ctx context.Context, dial func() Conn, report func(Status)) {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		err := l.Serve(ctx, dial(), 0, func(status wire.Status, slow *Slowness) {
			wait = firstRetry
			report(Status{Open, status.Devices, status.Notice, slow})
		})
		if errors.Is(err, ErrLost) {
			report(Status{Phase: Lost})
		} else {
			report(Status{Phase: Lost, Notice: err.Error()})
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}
