package link

import (
	"math"
	"slices"
	"time"

	"egolens/shared/feature"
)

// Lively is the samples a second that a live label needs in order to follow a person.
const Lively = 2

const (
	// recovered is the rate at which a slow extractor no longer counts as one.
	recovered = 1.25 * Lively
	// A rate is measured over the latest mostReplies, once there are leastReplies.
	leastReplies, mostReplies = 8, 16
)

// Slowness says how many samples a second this page gets of a backbone.
type Slowness struct {
	Backbone string  `json:"backbone"`
	Rate     float64 `json:"rate"`
}

// meter times the extractor while it owes replies.
type meter struct {
	backbone string
	since    time.Time // of the last reply, or of the request that ended a pause
	waits    []float64 // the seconds for each picture of the latest replies
	slow     *Slowness // replaced only when it has changed markedly
}

func (m *meter) resume() { m.since = time.Now() }

// count takes in a reply.
func (m *meter) count(spec feature.Spec) {
	wait := time.Since(m.since).Seconds() / float64(spec.Streams.Count())
	if m.since = time.Now(); spec.Backbone != m.backbone {
		m.backbone, m.waits, m.slow = spec.Backbone, nil, nil
	}
	if m.waits = append(m.waits[max(len(m.waits)+1-mostReplies, 0):], wait); len(m.waits) < leastReplies {
		return
	}
	// The longest wait is left out, as it may be the network's loading or a laptop's sleep.
	seconds := -slices.Max(m.waits)
	for _, wait := range m.waits {
		seconds += wait
	}
	const picturesInSample = 2
	rate := float64(len(m.waits)-1) / picturesInSample / max(seconds, 1e-9)
	switch {
	case rate >= recovered:
		m.slow = nil
	case rate < Lively && (m.slow == nil || math.Abs(math.Log2(rate/m.slow.Rate)) > 0.5):
		m.slow = &Slowness{m.backbone, rate}
	}
}
