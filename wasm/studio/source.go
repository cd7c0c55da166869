package studio

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"egolens/shared/model"
	"egolens/shared/timeline"
	"egolens/shared/wire"
)

const (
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
