package wire

import "math/rand/v2"

// Pacer spaces a live client's samples, so that they queue neither in the
// extractor, which states its share in each Result, nor on the way there. A
// crowded network shows only as delay; as TCP does, the pacer then backs off
// sharply and returns slowly. Times are in seconds.
type Pacer struct {
	wanted   float64
	random   *rand.Rand
	share    float64 // the interval that the extractor asks for
	backOff  float64 // the interval that the network allows
	quickest float64 // the least time that a sample has spent on the network
}

const (
	tolerance      = 0.3 // of delay on the network, beyond the quickest
	slowestNetwork = 0.4 // a quickest time above this is itself a queue
	longestBackOff = 10
	recovery       = 0.85
)

// NewPacer returns a pacer for a client that would like rate samples a second.
func NewPacer(rate float64, random *rand.Rand) *Pacer {
	return &Pacer{wanted: 1 / rate, random: random, quickest: slowestNetwork}
}

// Observe takes in a result, and the time since its request was sent.
func (p *Pacer) Observe(result *Result, roundTrip float64) {
	if result.Rate > 0 {
		p.share = 1 / result.Rate
	}
	onNetwork := roundTrip - result.Took
	p.quickest = min(p.quickest, onNetwork)
	if onNetwork > p.quickest+tolerance {
		// Chance keeps clients that met the same jam from coming back together.
		p.backOff = min(longestBackOff, max(p.backOff, onNetwork)) * (1.25 + p.random.Float64())
	} else {
		p.backOff *= recovery
	}
}

// Interval is the time to leave from sending one sample to sending the next.
func (p *Pacer) Interval() float64 { return max(p.wanted, p.share, p.backOff) }
