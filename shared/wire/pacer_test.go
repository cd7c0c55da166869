package wire_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/wire"
)

func TestPacerKeepsTheWantedRateUnlessToldLess(t *testing.T) {
	pacer := wire.NewPacer(4, rand.New(rand.NewPCG(1, 1)))
	pacer.Observe(&wire.Result{Rate: 20, Took: 2}, 0, 2.01) // a slow answer, but not the network's fault
	require.InDelta(t, 0.25, pacer.Interval(), 1e-9)
	pacer.Observe(&wire.Result{Rate: 0.5}, 3, 3.01)
	require.InDelta(t, 2, pacer.Interval(), 1e-9)
}

// A page that trains, or a laptop that sleeps, reads the answers that are on their way late.
func TestPacerGetsOverOneStall(t *testing.T) {
	pacer, result := wire.NewPacer(4, rand.New(rand.NewPCG(1, 1))), &wire.Result{Rate: 20}
	pacer.Observe(result, 0, 0.01)
	pacer.Observe(result, 0.25, 60)
	pacer.Observe(result, 0.5, 60)
	require.Less(t, pacer.Interval(), 1.2)
	now := 60.0
	for ; pacer.Interval() > 0.25; now += pacer.Interval() {
		pacer.Observe(result, now, now+0.01)
	}
	require.Less(t, now, 66.0)
}

// Thirty clients start at once on a link that carries seven samples a second
// and splits itself evenly between those on their way.
func TestPacersEmptyACrowdedLink(t *testing.T) {
	const step, length, capacity = 0.005, 120.0, 7.0
	type client struct {
		*wire.Pacer
		sent, due, left float64
	}
	random := rand.New(rand.NewPCG(1, 1))
	clients := make([]client, 30)
	for i := range clients {
		clients[i].Pacer = wire.NewPacer(2, random)
	}

	var delays []float64
	for now := 0.0; now < length; now += step {
		var sending []*client
		for i := range clients {
			c := &clients[i]
			if c.left <= 0 && now >= c.due {
				c.sent, c.left = now, 1
			}
			if c.left > 0 {
				sending = append(sending, c)
			}
		}
		for _, c := range sending {
			if c.left -= capacity * step / float64(len(sending)); c.left <= 0 {
				c.Observe(&wire.Result{Rate: 100}, c.sent, now)
				c.due = c.sent + c.Interval()
				if now > 20 {
					delays = append(delays, now-c.sent)
				}
			}
		}
	}
	slices.Sort(delays)
	require.Less(t, delays[len(delays)*95/100], 1.0)
	require.Greater(t, float64(len(delays))/(length-20), capacity/2, "the link should stay in use")
}
