package studio

import (
	"context"
	"errors"
	"math"

	"egolens/shared/feature"
	"egolens/wasm/link"
)

// maxAsked is how many live samples may await their answers. A second one
// hides a slow network; more would be a queue.
const maxAsked = 2

// keepSampling shoots at the recipe's rate. It leaves out each sample that
// could not be answered at once, unless a take needs it.
func (s *Studio) keepSampling(ctx context.Context, src *source, camera Camera) {
	tick := now()
	for number := 1; ; number++ {
		var period float64
		var spec feature.Spec
		var ask, wanted, crowded bool
		if s.look(ctx, func() error {
			period, spec, crowded = 1/s.desk.rate(), s.desk.Recipe.Spec, s.desk.crowded()
			ask = src.mayAsk(period) && s.connection.Phase == link.Open
			wanted = ask || s.desk.recording.wantsFrames()
			s.countRate(src)
			return nil
		}) != nil {
			return
		}
		if wanted {
			var ahead *headStart
			shot, err := camera.Shoot(ctx, func(first []byte) {
				if ask && !crowded && spec.Streams == feature.Both {
					ahead = s.startAhead(ctx, spec, first)
				}
			})
			if math.Abs(now()-tick) > 2*period {
				tick = now() - shot.Gap
			}
			shot.Time = tick
			_ = s.look(ctx, func() error { // the next turn sees an ended context
				if err != nil {
					s.setProblem(src, err)
				} else {
					s.offer(ctx, src, number, shot, ask, ahead)
				}
				return nil
			})
		}
		tick += period
		if late := now() - tick; math.Abs(late) > period {
			tick = now()
		}
		_ = sleep(ctx, duration(tick-now()))
	}
}

// crowded reports whether this page shares its network with a class. Elsewhere
// bytes are cheap, and a late answer means only that the machine is busy.
func (d *desk) crowded() bool { return d.seat != nil }

// mayAsk paces the source to its share of the extractor. It is asked once a period.
func (src *source) mayAsk(period float64) bool {
	src.credit = min(src.credit, 1) + min(period/src.pacer.Interval(), 1)
	if src.credit < 1 || src.asked >= maxAsked {
		return false
	}
	src.credit--
	return true
}

// offer hands a shot to the recording, and to the extractor if ask.
func (s *Studio) offer(ctx context.Context, src *source, number int, shot Shot, ask bool, ahead *headStart) {
	m := &moment{sample{Pair: shot.Pair}, number, make(chan struct{})}
	if s.desk.recording.add(m, 1/s.desk.rate()) {
		s.publish()
	}
	if !ask {
		close(m.settled)
		return
	}
	src.asked++
	spec := s.desk.Recipe.Spec
	s.workers.Go(func() { s.ask(ctx, src, spec, m, shot.Captured, ahead) })
}

func (s *Studio) ask(ctx context.Context, src *source, spec feature.Spec, m *moment, captured float64, ahead *headStart) {
	defer close(m.settled)
	request := m.request(spec)
	request.Live, request.WantFlow = true, spec.Streams.HasMotion()
	sent := now()
	result, err := s.finish(ctx, ahead, request)
	_ = s.look(ctx, func() error { // a source that has stopped needs no answer
		src.asked--
		if errors.Is(err, link.ErrDropped) {
			return nil
		}
		if err == nil {
			if s.desk.crowded() {
				src.pacer.Observe(result, sent, now())
			} else {
				src.pacer.Heed(result)
			}
			m.spec, m.values = spec, result.Vector
			if src.remember(m) {
				err = s.answer(src, m, result.Flow, captured)
			}
		}
		s.setProblem(src, err)
		return nil
	})
}
