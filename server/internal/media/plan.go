package media

import (
	"errors"
	"math"
	"slices"

	"egolens/server/internal/media/libav"
	"egolens/shared/timeline"
)

// reorderDepth is the most frames by which H.264 and HEVC let decoding order
// and showing order differ.
const reorderDepth = 16

// errIrregular means that a video's frames cannot be foretold from its packets.
var errIrregular = errors.New("irregular time stamps")

// planned is a packet, and whether its own frame is needed.
type planned struct {
	*libav.Packet
	decided, picked bool
}

// wanted reports whether to decode the packet. When that is undecided, it says yes.
func (p *planned) wanted() bool { return p.picked || !p.decided }

// plan runs a sampler over the time stamps of packets, ahead of the decoder.
// Leaving out the frames that it does not pick cannot change the picks of a
// second sampler, which sees the decoded frames.
type plan struct {
	sampler *timeline.Sampler
	origin  float64    // the stamp of the video's first frame, or NaN until it comes
	early   []*planned // not yet sampled, since an earlier frame may still come; in showing order
	latest  *planned   // the last one sampled
	end     float64    // when latest stops showing
}

// newPlan takes the stamp of the video's first frame if packets will start
// somewhere after it, and otherwise NaN.
func newPlan(sampling timeline.Sampling, origin float64) *plan {
	return &plan{sampler: timeline.NewSampler(sampling), origin: origin}
}

// add takes the next packet in decoding order.
func (p *plan) add(packet *planned) error {
	switch {
	case packet.Hidden:
		packet.decided = true
		return nil
	case math.IsNaN(packet.Time):
		return errIrregular
	}
	at := len(p.early)
	for at > 0 && p.early[at-1].Time > packet.Time {
		at--
	}
	p.early = slices.Insert(p.early, at, packet)
	return p.sample(len(p.early) - reorderDepth)
}

// finish follows the file's last packet.
func (p *plan) finish() error {
	if err := p.sample(len(p.early)); err != nil {
		return err
	}
	p.decideLatest(p.sampler.Finish(p.end))
	return nil
}

// decideLatest follows the sampler's next step, which gave these picks.
func (p *plan) decideLatest(picks []timeline.Pick) {
	if p.latest == nil {
		return
	}
	time := p.latest.Time - p.origin
	first := len(picks) > 0 && picks[len(picks)-1].First == time
	p.latest.picked = p.latest.picked || first || p.sampler.Holds(time)
	p.latest.decided = true
}

// sample puts the count earliest packets through the sampler.
func (p *plan) sample(count int) error {
	for ; count > 0; count-- {
		packet, before := p.early[0], p.latest
		p.early = p.early[1:]
		if before != nil && !(packet.Time > before.Time && packet.Time <= before.Time+MaxPause) {
			return errIrregular
		}
		if math.IsNaN(p.origin) {
			// Decoding it proves that this is the first frame that shows.
			p.origin, packet.picked = packet.Time, true
		}
		time := packet.Time - p.origin
		picks := p.sampler.Push(time)
		// A frame that completes a sample is needed even where it adds no motion:
		// without it, the sample would seem to lie at the file's end.
		packet.picked = packet.picked || len(picks) > 0
		p.decideLatest(picks)
		p.latest, p.end = packet, time+min(packet.Duration, MaxPause)
	}
	return nil
}
