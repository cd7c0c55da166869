package studio

import (
	"context"
	"fmt"

	"egolens/wasm/classroom"
	"egolens/wasm/figure"
	"egolens/wasm/media"
	"egolens/wasm/project"
	"egolens/wasm/samples"
	"egolens/wasm/source"
)

// input is the source that is on. It outlasts a change of project. The zero value is none.
type input struct {
	source *source.Source
	phone  *classroom.Phone // if that is the source's camera
	stop   context.CancelFunc
}

// setSource turns on a source in place of any other, or with no kind turns it off.
func (s *Studio) setSource(args struct{ Kind source.Kind }) error {
	if args.Kind == source.Phone && s.input.phone != nil {
		return nil
	}
	if s.stopSource(); args.Kind == "" {
		return nil
	}
	ctx, stop := context.WithCancel(s.monitor.Context())
	var camera media.Camera
	switch args.Kind {
	case source.Camera:
		camera = s.browser
	case source.Practice:
		drawn := figure.New(s.monitor, s.browser, func() []project.Activity { return s.session.Project().Activities })
		s.monitor.Go(func() { drawn.Play(ctx) })
		camera = drawn
	case source.Phone:
		s.input.phone = classroom.OpenPhone(ctx, s.monitor, s.browser, s.storage.Settings())
		camera = s.input.phone
	default:
		stop()
		return fmt.Errorf("unknown source %q; use camera, practice or phone", args.Kind)
	}
	s.input.source, s.input.stop = source.Start(ctx, s.monitor, s.link, args.Kind, camera, consumer{s}), stop
	return nil
}

func (s *Studio) stopSource() {
	if s.input.source != nil {
		s.input.stop()
		s.input = input{}
		_ = s.session.recorder.Stop(struct{ Keep bool }{true}) // it cannot fail
		s.session.live.Restart()
	}
}

// consumer hands a source's samples to the session.
type consumer struct{ *Studio }

// Demand implements source.Consumer. While takes wait for a slow server, live
// answers would only take its time, unless there is a label to show.
func (c consumer) Demand() source.Demand {
	s := c.session
	s.trainer.Wake() // a take or a correction may follow
	labelling := s.Model() != nil && s.recorder.Recording() == nil
	recipe := s.LiveRecipe()
	if s.recorder.Recording() != nil {
		recipe = s.Project().Recipe
	}
	return source.Demand{
		Recipe:  recipe,
		Vectors: labelling || len(s.backlog.Takes()) == 0,
		Frames:  s.recorder.WantsFrames(),
		Crowded: s.member != nil,
	}
}

// Shot implements source.Consumer.
func (c consumer) Shot(sample *samples.Live) { c.session.recorder.Add(sample) }

// Answered implements source.Consumer.
func (c consumer) Answered(sample *samples.Live, flow []byte, captured float64) error {
	answer, err := c.session.live.Answer(c.input.source, sample, flow, captured)
	c.emit("live", answer)
	return err
}
