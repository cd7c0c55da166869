package media

import (
	"fmt"
	"math"

	"egolens/server/internal/media/libav"
)

// MaxPause is the longest, in seconds, that a video may stay on one frame. A
// longer jump is a damaged time stamp, and would ask for samples without end.
const MaxPause = 3600

// clock turns a file's time stamps, in showing order, into times from the first.
type clock struct {
	origin float64 // the stamp of time 0
	last   float64 // the last time given, or NaN
	step   float64 // how long a frame usually shows
}

func newClock() clock { return clock{last: math.NaN(), step: 1.0 / 25} }

// pace takes the time from one frame to the next from a packet, if the packet states it.
func (c *clock) pace(packet *libav.Packet) {
	if packet.Duration > 0 {
		c.step = min(packet.Duration, MaxPause)
	}
}

// end returns when the last frame stops showing.
func (c *clock) end() float64 { return c.last + c.step }

// place returns a frame's time, or NaN for a frame that comes too late to show.
func (c *clock) place(stamp float64) (float64, error) {
	const restart = 2 // seconds; a longer step back is where two files were joined
	time := stamp - c.origin
	switch {
	case math.IsNaN(c.last):
		c.origin, time = stamp, 0
	case math.IsNaN(time) || time < c.last-restart:
		time = c.last + c.step
		if !math.IsNaN(stamp) {
			c.origin = stamp - time
		}
	case time <= c.last:
		return math.NaN(), nil
	case time > c.last+MaxPause:
		return 0, fmt.Errorf("time stamps jump by %.0f s after %.1f s; repair or split the file", time-c.last, c.last)
	}
	c.last = time
	return time, nil
}
