package media

import (
	"context"
	"errors"
	"io"
	"slices"

	"egolens/server/internal/media/libav"
)

// maxQueueBytes bounds the packets read ahead of the decoder. Past it, packets
// are decoded without waiting to learn whether they are needed.
const maxQueueBytes = 48 << 20

// skipper decodes no more of a video than a plan needs. Between one key packet
// and the next, it drops all that follows the last wanted frame, and has the
// decoder pass over unwanted frames that no other builds on.
type skipper struct {
	*video
	plan  *plan
	queue []*planned // read and not yet decoded, in decoding order
	bytes int        // in queue
	ended bool       // no more packets will be read
	sent  []*planned // wanted frames that the decoder has yet to return
}

// neededFrames returns at least the frames that a plan picks. It ends with
// errIrregular, and before giving any wrong frame, if one fails to come.
func (v *video) neededFrames(ctx context.Context, plan *plan) frames {
	return func(yield func(*libav.Frame, error) bool) {
		s := &skipper{video: v, plan: plan}
		defer func() { s.drop(len(s.queue)) }()
		if err := s.run(ctx, func(frame *libav.Frame) bool { return yield(frame, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (s *skipper) run(ctx context.Context, yield func(*libav.Frame) bool) (err error) {
	if s.Interlaced() {
		return errIrregular
	}
	pass := func(frame *libav.Frame) bool {
		var expected bool
		if expected, err = s.expected(frame.Time); !expected {
			frame.Free()
			return err == nil
		}
		frame.Time -= s.plan.origin
		return yield(frame)
	}
	for !s.ended || len(s.queue) > 0 {
		needed, spare, fillErr := s.nextGroup(ctx)
		if fillErr != nil {
			return fillErr
		}
		for _, packet := range s.queue[:needed] {
			if packet.wanted() {
				s.sent = append(s.sent, packet)
			}
			if !handOver(s.decoder.Decode(packet.Packet, packet.wanted()), pass) {
				return err
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
		}
		s.drop(needed + spare)
		if last := s.ended && len(s.queue) == 0; (spare > 0 || last) && !handOver(s.decoder.Drain(), pass) {
			return err
		}
	}
	if slices.ContainsFunc(s.sent, (*planned).wanted) {
		return errIrregular
	}
	s.end = s.plan.end
	return nil
}

// expected reports whether a decoded frame with this stamp was asked for, after
// checking that no earlier one has gone missing.
func (s *skipper) expected(stamp float64) (expected bool, err error) {
	s.sent = slices.DeleteFunc(s.sent, func(p *planned) bool {
		if p.Time < stamp && p.wanted() {
			err = errIrregular
		}
		expected = expected || p.Time == stamp && p.wanted()
		return p.Time <= stamp
	})
	return expected && err == nil, err
}

// nextGroup reads ahead until it can say how many packets at the head of the
// queue are needed, and how many after those, up to a key packet, are spare.
func (s *skipper) nextGroup(ctx context.Context) (needed, spare int, err error) {
	key := 1 // the first key packet after the head, or the queue's length
	for {
		for key < len(s.queue) && !s.queue[key].Key {
			key++
		}
		if s.ended || s.bytes > maxQueueBytes && len(s.queue) > 2*reorderDepth || key < len(s.queue) && s.queue[key].decided {
			break
		}
		if err := s.readAhead(ctx); err != nil {
			return 0, 0, err
		}
	}
	if key >= len(s.queue) && !s.ended {
		return len(s.queue) / 2, 0, nil
	}
	key = min(key, len(s.queue))

	// In an open group, frames that follow a key packet show before it, and
	// build on the frames before it.
	leans := func(p *planned) bool { return p.wanted() && p.Time < s.queue[key].Time }
	if slices.ContainsFunc(s.queue[key:], leans) {
		return key, 0, nil
	}
	needed = key
	for needed > 0 && !s.queue[needed-1].wanted() {
		needed--
	}
	return needed, key - needed, nil
}

func (s *skipper) readAhead(ctx context.Context) error {
	packet, err := s.read(ctx)
	switch {
	case errors.Is(err, io.EOF):
		s.ended = true
		return s.plan.finish()
	case err != nil:
		return err
	}
	next := &planned{Packet: packet}
	s.queue, s.bytes = append(s.queue, next), s.bytes+packet.Bytes
	return s.plan.add(next)
}

// drop frees the first count packets of the queue.
func (s *skipper) drop(count int) {
	for _, packet := range s.queue[:count] {
		s.bytes -= packet.Bytes
		packet.Free()
	}
	s.queue = s.queue[count:]
}
