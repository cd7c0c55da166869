package studio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/link"
)

const (
	// maxAsked is how many live samples may await their answers. A second one
	// hides a slow network; more would be a queue.
	maxAsked = 2
	// recentSeconds is how far back a mistake can be corrected.
	recentSeconds = 30
	// rateSeconds is the time over which the shown rate is counted.
	rateSeconds = 4
)

// source is a camera that is being sampled.
type source struct {
	kind     string
	cancel   context.CancelFunc
	practice *practiceCamera // nil for a real camera
	phone    *phoneCamera    // nil for any other
	started  float64

	asked   int // samples that await their answers
	pacer   *wire.Pacer
	credit  float64 // samples that the pacer allows now
	recent  []*moment
	rate    float64
	problem error

	live     *model.Live
	liveFor  *model.Model
	episodes []episode
}

// moment is a sample of a source. It has no vector if the extractor had no time for it.
type moment struct {
	sample
	number  int
	settled chan struct{} // closed when the sample changes no more
}

type sourceState struct {
	Kind        string         `json:"kind"`
	Rate        float64        `json:"rate"`
	Problem     string         `json:"problem"`
	Suggestions []string       `json:"suggestions"`
	Practice    *practiceState `json:"practice"`
}

func (src *source) state() *sourceState {
	if src == nil {
		return nil
	}
	st := &sourceState{src.kind, src.rate, text(src.problem), []string{"Wave", "Clap", "Drink", "Do nothing"}, nil}
	if src.practice != nil {
		st.Suggestions, st.Practice = practiceSuggestions(), src.practice.state()
	}
	return st
}

func (s *Studio) setSource(args struct{ Kind string }) error {
	switch args.Kind {
	case "":
		s.stopSource()
	case "camera":
		s.startSource(args.Kind, s.browser)
	case "practice":
		s.startPractice()
	default:
		return fmt.Errorf("unknown source %q; use camera or practice", args.Kind)
	}
	return nil
}

// startSource samples a camera in place of any other, for as long as the returned context lasts.
func (s *Studio) startSource(kind string, camera Camera) context.Context {
	s.stopSource()
	ctx, cancel := context.WithCancel(s.ctx)
	pacer := wire.NewPacer(timeline.MaxRate, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	src := &source{kind: kind, cancel: cancel, started: now(), pacer: pacer}
	s.source = src
	s.workers.Go(func() { s.keepSampling(ctx, src, camera) })
	return ctx
}

func (s *Studio) stopSource() {
	if s.source != nil {
		s.source.cancel()
		s.source = nil
		s.desk.recording.stop(true)
	}
}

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

// remember keeps an answered moment, unless a later one has overtaken it.
func (src *source) remember(m *moment) bool {
	if n := len(src.recent); n > 0 && src.recent[n-1].number > m.number {
		return false
	}
	src.recent = append(slices.DeleteFunc(src.recent, func(old *moment) bool {
		return old.Time >= m.Time || old.Time < m.Time-recentSeconds
	}), m)
	return true
}

// since returns the answered moments after start, up to end.
func (src *source) since(start, end float64) []*moment {
	return slices.DeleteFunc(slices.Clone(src.recent), func(m *moment) bool { return m.Time <= start || m.Time > end })
}

// countRate tells the page of a marked change in the rate of answers. It leaves
// out the last second, whose answers may be on their way.
func (s *Studio) countRate(src *source) {
	end := now() - 1
	seconds := min(end-src.started, rateSeconds)
	if seconds < 1 {
		return
	}
	rate := math.Round(2*float64(len(src.since(end-seconds, end)))/seconds) / 2
	if rate = min(rate, s.desk.rate()); rate != src.rate {
		src.rate = rate
		s.publish()
	}
}

func (s *Studio) setProblem(src *source, problem error) {
	if text(problem) != text(src.problem) {
		src.problem = problem
		s.publish()
	}
}
