package source

import (
	"context"
	"math"

	"egolens/shared/link"
	"egolens/shared/wire"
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
		var next *plan // nil unless the sample is to get a vector
		if !s.monitor.Run(ctx, func() {
			demand = s.consumer.Demand()
			period = 1 / demand.Recipe.VideoRate()
			if demand.Vectors && s.mayAsk(period) && s.link.Connected() {
				next = s.plan(demand.Recipe.Spec, tick)
			}
		}) {
			return
		}
		if next != nil || demand.Frames {
			var ahead *headStart
			shot, err := s.camera.Shoot(ctx, demand.encoding(), func(first []byte) {
				if next != nil && next.due.HasAppearance() && !demand.Crowded {
					ahead = s.startAhead(ctx, next.asked(), first)
				}
			})
			if math.Abs(clock.Now()-tick) > 2*period {
				tick = clock.Now() - shot.Gap
			}
			shot.Time = tick
			s.monitor.Run(ctx, func() {
				if err != nil {
					next.fail()
					s.setProblem(err)
				} else {
					s.offer(ctx, number, shot, next, ahead, demand)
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

// offer hands a shot to the consumer, and to the extractor if there is a plan for its vector.
func (s *Source) offer(ctx context.Context, number int, shot media.Shot, p *plan, ahead *headStart, demand Demand) {
	sample := &samples.Live{Sample: samples.Sample{Pair: shot.Pair}, Settled: make(chan struct{})}
	s.consumer.Shot(sample)
	if p == nil {
		s.setProblem(nil)
		close(sample.Settled)
		return
	}
	s.asked++
	p.settled = sample.Settled
	s.monitor.Go(func() {
		defer close(sample.Settled)
		sent := clock.Now()
		result, err := s.extract(ctx, sample.Sample, p, ahead, demand.compact())
		came := clock.Now()
		if p.before != nil {
			<-p.before
		}
		s.monitor.Run(ctx, func() {
			s.asked--
			if err == nil {
				if demand.Crowded && p.due != "" {
					s.pacer.Observe(result, sent, came)
				} else {
					s.pacer.Heed(result)
				}
				sample.Vector, err = p.complete(result.Vector)
			}
			if err != nil {
				p.fail()
			} else if sample.Spec = p.spec; s.remember(sample, number) {
				err = s.consumer.Answered(sample, result.Flow, shot.Captured)
			}
			if !link.Dropped(err) {
				s.setProblem(err)
			}
		})
	})
}

// extract returns the values that are due, with the help of a head start if there is one.
func (s *Source) extract(ctx context.Context, sample samples.Sample, p *plan, ahead *headStart, compact bool) (*wire.Result, error) {
	if p.due == "" {
		return &wire.Result{}, nil
	}
	request := sample.Request(p.asked())
	request.Live, request.WantFlow, request.Compact = true, p.due.HasMotion(), compact
	if ahead == nil {
		return s.link.Extract(ctx, request)
	}
	return s.finish(ctx, ahead, request)
}
