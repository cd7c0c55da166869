// Package source samples a camera, and gets the samples' vectors as they happen.
// It drops what the extractor has no time for, and never builds a queue.
package source

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"egolens/shared/link"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/clock"
	"egolens/wasm/figure"
	"egolens/wasm/media"
	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
	"egolens/wasm/samples"
)

const (
	// RecentSeconds is how long answered samples are remembered.
	RecentSeconds = 30
	// rateSeconds is the time over which the shown rate is counted.
	rateSeconds = 4
	// stallSeconds without an answer make the latest one out of date.
	stallSeconds = 5
)

// Kind says what a source films.
type Kind string

// The kinds of source.
const (
	Camera   Kind = "camera"
	Practice Kind = "practice"
	Phone    Kind = "phone"
)

// Demand is what is wanted of a source at the moment.
type Demand struct {
	Recipe recipes.Recipe
	// Vectors asks for live answers. Frames asks for every shot, even one that cannot be answered.
	Vectors, Frames bool
	// Crowded says that the page shares its network with a class. Elsewhere bytes
	// are cheap, and a late answer means only that the machine is busy.
	Crowded bool
}

// compact reports whether frames and replies are to be as small as they can.
func (d Demand) compact() bool { return d.Crowded && wire.BearsCompacting(d.Recipe.Spec) }

func (d Demand) encoding() wire.Encoding {
	if d.compact() {
		return wire.CompactFrames
	}
	return wire.Encoding{}
}

// Consumer is whom a source samples for. Its methods are called within a turn.
type Consumer interface {
	Demand() Demand
	// Shot takes each sample before it has a vector.
	Shot(sample *samples.Live)
	// Answered takes one that has got its vector, with its flow picture and the time of its capture.
	Answered(sample *samples.Live, flow []byte, captured float64) error
}

// Source is a camera that is being sampled.
type Source struct {
	Kind Kind
	// Figure is the camera, if that films a drawn figure.
	Figure *figure.Camera

	monitor  *monitor.Monitor
	link     *link.Link
	camera   media.Camera
	consumer Consumer
	started  float64

	asked    int // samples that await their answers
	pacer    *wire.Pacer
	credit   float64 // samples that the pacer allows now
	series   *series
	recent   []*samples.Live
	latest   int     // the number of the latest shot that was answered
	answered float64 // when
	health   Health
}

// Health says how well a source works.
type Health struct {
	// Rate is the samples answered in a second, lately.
	Rate float64 `json:"rate"`
	// Stalled says that answers have stopped coming, so that the last one no longer holds.
	Stalled bool `json:"stalled"`
	// Problem says why no samples arrive, with the remedy, or is "".
	Problem string `json:"problem"`
}

// State is what the page shows of a source.
type State struct {
	Kind Kind `json:"kind"`
	Health
	// Suggestions are what the guided start offers to teach, doing nothing included.
	Suggestions []string `json:"suggestions"`
	// Practice is nil for a real camera.
	Practice *figure.State `json:"practice"`
}

// Start samples a camera for as long as ctx lasts.
func Start(ctx context.Context, m *monitor.Monitor, l *link.Link, kind Kind, camera media.Camera, consumer Consumer) *Source {
	s := &Source{
		Kind: kind, monitor: m, link: l, camera: camera, consumer: consumer, started: clock.Now(), answered: clock.Now(),
		pacer: wire.NewPacer(timeline.MaxRate, rand.New(rand.NewPCG(rand.Uint64(), 0))),
	}
	s.Figure, _ = camera.(*figure.Camera)
	m.Go(func() { s.keepSampling(ctx) })
	m.Go(func() {
		for clock.Sleep(ctx, 0.5) == nil {
			m.Run(ctx, func() { s.review(s.health.Problem) })
		}
	})
	return s
}

// State allows a nil source.
func (s *Source) State() *State {
	if s == nil {
		return nil
	}
	if s.Figure != nil {
		return &State{s.Kind, s.health, figure.Suggestions, s.Figure.State()}
	}
	return &State{s.Kind, s.health, []string{"Wave", "Clap", "Drink", "Do nothing"}, nil}
}

// Recent returns the answered samples after start, up to end.
func (s *Source) Recent(start, end float64) []*samples.Live {
	return slices.DeleteFunc(slices.Clone(s.recent), func(m *samples.Live) bool { return m.Time <= start || m.Time > end })
}

// Forget drops the answered samples. It allows a nil source.
func (s *Source) Forget() {
	if s != nil {
		s.recent, s.series = nil, nil
	}
}

// remember keeps an answered sample, unless a later one has overtaken it.
func (s *Source) remember(sample *samples.Live, number int) bool {
	if number < s.latest {
		return false
	}
	s.latest, s.answered = number, clock.Now()
	s.recent = append(slices.DeleteFunc(s.recent, func(old *samples.Live) bool {
		return old.Time >= sample.Time || old.Time < sample.Time-RecentSeconds
	}), sample)
	return true
}

func (s *Source) setProblem(err error) {
	if problem := outcome.Problem(err); problem != s.health.Problem || s.health.Stalled {
		s.review(problem)
	}
}

// review tells the page of any change in the source's health.
func (s *Source) review(problem string) {
	now := clock.Now()
	health := Health{Problem: problem, Stalled: problem != "" || now > s.answered+stallSeconds || s.latest > 0 && !s.link.Connected()}
	// The last second is left out, as its answers may be on their way.
	if seconds := min(now-1-s.started, rateSeconds); seconds >= 1 && !health.Stalled {
		health.Rate = math.Round(2*float64(len(s.Recent(now-1-seconds, now-1)))/seconds) / 2
		health.Rate = min(health.Rate, s.consumer.Demand().Recipe.VideoRate())
	}
	if health != s.health {
		s.health = health
		s.monitor.Publish()
	}
}
