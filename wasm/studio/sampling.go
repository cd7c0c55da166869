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
		var ask, wanted bool
		if s.look(ctx, func() error {
			period = 1 / s.desk.rate()
			ask = src.mayAsk(period) && s.connection.Phase == link.Open
			wanted = ask || s.desk.recording.wantsFrames()
			s.countRate(src)
			return nil
		}) != nil {
			return
		}
		if wanted {
			shot, err := camera.Shoot(ctx)
			if math.Abs(now()-tick) > 2*period {
				tick = now() - shot.Gap
			}
			shot.Time = tick
			_ = s.look(ctx, func() error { // the next turn sees an ended context
				if err != nil {
					s.setProblem(src, err)
				} else {
					s.offer(ctx, src, number, shot, ask)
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
func (s *Studio) offer(ctx context.Context, src *source, number int, shot Shot, ask bool) {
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
	s.workers.Go(func() { s.ask(ctx, src, spec, m, shot.Captured) })
}

func (s *Studio) ask(ctx context.Context, src *source, spec feature.Spec, m *moment, captured float64) {
	defer close(m.settled)
	request := m.request(spec)
	request.Live, request.WantFlow = true, spec.Streams.HasMotion()
	sent := now()
	result, err := s.link.Extract(ctx, request)
	_ = s.look(ctx, func() error { // a source that has stopped needs no answer
		src.asked--
		if errors.Is(err, link.ErrDropped) {
			return nil
		}
		if err == nil {
			src.pacer.Observe(result, now()-sent)
			m.spec, m.values = spec, result.Vector
			if src.remember(m) {
				err = s.answer(src, m, result.Flow, captured)
			}
		}
		s.setProblem(src, err)
		return nil
	})
}
