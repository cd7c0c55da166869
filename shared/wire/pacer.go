package wire

import "math/rand/v2"

// Pacer spaces a live client's samples, so that they queue neither in the
// extractor, which states its share in each Result, nor on the way there. A
// crowded network shows only as delay; as TCP does, the pacer then backs off
// sharply, once in a round trip, and returns slowly. Times are in seconds.
type Pacer struct {
	wanted   float64
	random   *rand.Rand
	share    float64 // the interval that the extractor asks for
	backOff  float64 // the interval that the network allows
	backedAt float64 // when it last backed off
	quickest float64 // the least time that a sample has spent on the network
}

const (
	tolerance      = 0.3 // of delay on the network, beyond the quickest
	slowestNetwork = 0.4 // a quickest time above this is itself a queue
	longestJam     = 6   // a longer delay counts as this
	recovery       = 0.85
)

// NewPacer returns a pacer for a client that would like rate samples a second.
func NewPacer(rate float64, random *rand.Rand) *Pacer {
	return &Pacer{wanted: 1 / rate, random: random, quickest: slowestNetwork}
}

// Heed takes in the rate that a result offers. That is enough for a client that shares no network with a crowd.
func (p *Pacer) Heed(result *Result) {
	if result.Rate > 0 {
		p.share = 1 / result.Rate
	}
}

// Observe heeds a result, and judges the network by when its request was sent and when it came.
func (p *Pacer) Observe(result *Result, sent, came float64) {
	p.Heed(result)
	onNetwork := came - sent - result.Took
	p.quickest = min(p.quickest, onNetwork)
	switch {
	case onNetwork <= p.quickest+tolerance:
		p.backOff *= recovery
	case sent >= p.backedAt:
		if p.backOff < tolerance {
			// A page that was busy or asleep sees one very long delay. A jam shows again.
			onNetwork = tolerance
		}
		// Chance keeps clients that met the same jam from coming back together.
		p.backOff = min(longestJam, max(p.backOff, onNetwork)) * (2 + 2*p.random.Float64())
		p.backedAt = came
	}
}

// Interval is the time to leave from sending one sample to sending the next.
func (p *Pacer) Interval() float64 { return max(p.wanted, p.share, p.backOff) }
