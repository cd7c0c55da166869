package source

import (
	"context"
	"math"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/wasm/clock"
	"egolens/wasm/media"
	"egolens/wasm/samples"
)

// MaxAsked is how many live samples may await their answers. A second one
// hides a slow network; more would be a queue.
const MaxAsked = 2

// keepSampling shoots at the recipe's rate. It leaves out each sample that
// could not be answered at once, unless its frames are wanted.
func (s *Source) keepSampling(ctx context.Context) {
	tick := clock.Now()
	for number := 1; ; number++ {
		var demand Demand
		var period float64
		if !s.monitor.Run(ctx, func() {
			demand = s.consumer.Demand()
			period = 1 / demand.Recipe.VideoRate()
			demand.Vectors = demand.Vectors && s.mayAsk(period) && s.link.Connected()
		}) {
			return
		}
		if demand.Vectors || demand.Frames {
			var ahead *headStart
			shot, err := s.camera.Shoot(ctx, func(first []byte) {
				if spec := demand.Recipe.Spec; demand.Vectors && !demand.Crowded && spec.Streams == feature.Both {
					ahead = s.startAhead(ctx, spec, first)
				}
			})
			if math.Abs(clock.Now()-tick) > 2*period {
				tick = clock.Now() - shot.Gap
			}
			shot.Time = tick
			s.monitor.Run(ctx, func() {
				if err != nil {
					s.setProblem(err)
				} else {
					s.offer(ctx, number, shot, demand, ahead)
				}
			})
		}
		tick += period
		if late := clock.Now() - tick; math.Abs(late) > period {
			tick = clock.Now()
		}
		_ = clock.Sleep(ctx, tick-clock.Now()) // the next turn sees an ended context
	}
}

// mayAsk paces the source to its share of the extractor. It is asked once a period.
func (s *Source) mayAsk(period float64) bool {
	s.credit = min(s.credit, 1) + min(period/s.pacer.Interval(), 1)
	if s.credit < 1 || s.asked >= MaxAsked {
		return false
	}
	s.credit--
	return true
}

// offer hands a shot to the consumer, and to the extractor if its vector is wanted.
func (s *Source) offer(ctx context.Context, number int, shot media.Shot, demand Demand, ahead *headStart) {
	sample := &samples.Live{Sample: samples.Sample{Pair: shot.Pair}, Settled: make(chan struct{})}
	s.consumer.Shot(sample)
	if !demand.Vectors {
		s.setProblem(nil)
		close(sample.Settled)
		return
	}
	s.asked++
	s.monitor.Go(func() {
		defer close(sample.Settled)
		spec, sent := demand.Recipe.Spec, clock.Now()
		request := sample.Request(spec)
		request.Live, request.WantFlow = true, spec.Streams.HasMotion()
		result, err := s.finish(ctx, ahead, request)
		s.monitor.Run(ctx, func() {
			s.asked--
			if link.Dropped(err) {
				return
			}
			if err == nil {
				if demand.Crowded {
					s.pacer.Observe(result, sent, clock.Now())
				} else {
					s.pacer.Heed(result)
				}
				sample.Spec, sample.Vector = spec, result.Vector
				if s.remember(sample, number) {
					err = s.consumer.Answered(sample, result.Flow, shot.Captured)
				}
			}
			s.setProblem(err)
		})
	})
}
