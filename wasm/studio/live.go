package studio

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/wasm/project"
)

// timelineSeconds is how much of the past the live timeline shows.
const timelineSeconds = 60

type live struct {
	Time     float64   `json:"time"`
	Captured float64   `json:"captured"`
	Frame    picture   `json:"frame"`
	Flow     *picture  `json:"flow"`
	Reading  *reading  `json:"reading"`
	Episodes []episode `json:"episodes"`
}

type reading struct {
	Label  *string   `json:"label"`
	Scores []float64 `json:"scores"`
	None   float64   `json:"none"`
	Why    *why      `json:"why"`
}

type episode struct {
	timeline.Span
	Label      *string `json:"label"`
	Confidence float64 `json:"confidence"`
}

// answer scores the window that ends with m, and shows it.
func (s *Studio) answer(src *source, m *moment, flow []byte, captured float64) (err error) {
	event := live{Time: m.Time, Captured: captured, Frame: picture{m.First}}
	if len(flow) > 0 {
		event.Flow = &picture{flow}
	}
	if d := s.desk; d.model != nil && m.spec == d.Recipe.Spec {
		event.Reading, err = s.read(src, m)
	}
	event.Episodes = append([]episode{}, src.episodes...)
	s.emit("live", event)
	return err
}

func (s *Studio) read(src *source, m *moment) (*reading, error) {
	d := s.desk
	scoring := d.scoring()
	fresh := []*moment{m}
	if src.liveFor != d.model {
		// A new model starts with a whole window, so that the label does not waver.
		src.live, src.liveFor = d.model.Live(), d.model
		fresh = slices.DeleteFunc(src.since(m.Time-d.window(), m.Time), func(old *moment) bool { return old.spec != m.spec })
	}
	var answer timeline.Moment
	for _, m := range fresh {
		var err error
		if answer, err = src.live.Add(m.vector(), scoring.view); err != nil {
			return nil, err
		}
	}

	r := &reading{Label: nullable(answer.Label()), Scores: make([]float64, len(answer.Top)), None: 1 - answer.Fit}
	for _, guess := range answer.Top {
		r.Scores[slices.Index(d.model.Activities, guess.Label)] = guess.Confidence * answer.Fit
	}
	confidence := r.None
	if r.Label != nil {
		confidence = slices.Max(r.Scores)
	}
	src.extend(episode{timeline.Span{Start: m.Time, End: m.Time + 1/d.rate()}, r.Label, confidence}, d.window())
	if s.explaining != nil {
		label := *s.explaining
		if !slices.Contains(d.model.Activities, label) {
			label = answer.Top[0].Label
		}
		r.Why = d.explain(src.live.Window(), label)
	}
	return r, nil
}

// extend adds a reading to the timeline. A pause longer than gap stays empty.
func (src *source) extend(next episode, gap float64) {
	src.episodes = slices.DeleteFunc(src.episodes, func(e episode) bool {
		return e.End < next.Start-timelineSeconds || e.Start >= next.Start
	})
	if n := len(src.episodes); n > 0 && math.Abs(next.Start-src.episodes[n-1].End) <= gap {
		last := &src.episodes[n-1]
		last.End = next.Start
		if last.Label == next.Label || last.Label != nil && next.Label != nil && *last.Label == *next.Label {
			last.End, last.Confidence = next.End, next.Confidence
			return
		}
	}
	src.episodes = append(src.episodes, next)
}

func (s *Studio) setStreams(args struct{ Streams feature.Streams }) error {
	d := s.desk
	if have := d.Recipe.Spec.Streams; !project.CanView(have, args.Streams) {
		return fmt.Errorf("this project's vectors hold only %s; start a new project to use other streams", have)
	}
	d.Streams = args.Streams
	d.save(nil)
	return nil
}

func (s *Studio) setSensitivity(args struct{ Value float64 }) error {
	if args.Value < 0 || args.Value > 1 {
		return errors.New("the sensitivity is out of range; set it from 0 to 1")
	}
	s.desk.Sensitivity = 2*args.Value - 1
	s.desk.save(nil)
	return nil
}
