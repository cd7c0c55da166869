package extract

import (
	"cmp"
	"time"

	"egolens/shared/feature"
)

// costMeter learns how many of the backend's seconds a sample of each spec
// takes. Requests overlap, so each moment is split evenly between those under
// way: a request's cost is how far the meter moved while it ran.
type costMeter struct {
	reading float64
	readAt  time.Time
	costs   map[feature.Spec]float64
}

const (
	firstGuess = 0.02 // seconds
	leastCost  = 1e-5
	smoothing  = 0.05 // the weight of the newest cost
	// A cost counts for at most this many times the average, so that one stall,
	// such as a laptop's sleep, does not throttle everybody.
	stallFactor = 5
)

// advance brings the meter up to now, given how many requests have been under
// way since the last call, and returns its reading.
func (m *costMeter) advance(underWay int) float64 {
	now := time.Now()
	if underWay > 0 {
		m.reading += now.Sub(m.readAt).Seconds() / float64(underWay)
	}
	m.readAt = now
	return m.reading
}

func (m *costMeter) of(spec feature.Spec) float64 { return cmp.Or(m.costs[costKey(spec)], firstGuess) }

// costKey leaves out a spec's rates, which do not change what a request costs.
func costKey(spec feature.Spec) feature.Spec { return spec.Only(spec.Streams) }

func (m *costMeter) record(spec feature.Spec, cost float64) {
	if m.costs == nil {
		m.costs = map[feature.Spec]float64{}
	}
	average := m.of(spec)
	m.costs[costKey(spec)] = max(leastCost, average+smoothing*(min(cost, stallFactor*average)-average))
}
