package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"egolens/wasm/project"
)

const (
	takeSeconds      = 4
	countdownSeconds = 3
	adaptSeconds     = 10
	maxRecordSeconds = 120 // of a take, and of a countdown
)

var errNoSource = errors.New("no camera is on; start one, or use the drawn figures")

func (s *Studio) stopRecording(args struct{ Keep bool }) error {
	s.desk.recording.stop(args.Keep)
	return nil
}

type series struct {
	Activities []string
	Performer  string
	Seconds    float64
	Countdown  *float64

	origin project.Origin // if not the source's own
}

func (s *Studio) guide(ctx context.Context, args struct {
	Names     []string
	Performer string
}) error {
	var ids []string
	if err := s.change(ctx, func() (err error) {
		if s.source == nil {
			return errNoSource
		}
		ids, err = s.desk.ensureActivities(args.Names)
		return err
	}); err != nil {
		return err
	}
	// In two rounds, so that an activity's takes differ more than takes made back to back.
	return s.record(ctx, series{Activities: slices.Repeat(ids, 2), Performer: args.Performer})
}

func (s *Studio) adapt(ctx context.Context, args struct{ Activity, Performer string }) error {
	return s.record(ctx, series{Activities: []string{args.Activity}, Performer: args.Performer, Seconds: adaptSeconds, origin: project.Adaptation})
}

func (s *Studio) record(ctx context.Context, args series) error {
	seconds, countdown := cmp.Or(args.Seconds, takeSeconds), float64(countdownSeconds)
	if args.Countdown != nil {
		countdown = *args.Countdown
	}
	if min(seconds, countdown) < 0 || max(seconds, countdown) > maxRecordSeconds {
		return fmt.Errorf("a take and its countdown may each last up to %d seconds; choose a shorter time", maxRecordSeconds)
	}
	seriesCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &recording{Takes: len(args.Activities), cancel: cancel}
	take := project.Take{Performer: args.Performer}
	if err := s.look(ctx, func() error {
		switch {
		case s.source == nil:
			return errNoSource
		case s.desk.recording != nil:
			return errors.New("a take is being recorded; let it finish, or stop it")
		case len(args.Activities) == 0:
			return errors.New("there is no activity to record; add one")
		}
		r.Activity, r.Phase, r.Take = args.Activities[0], "countdown", 1
		take.Origin, s.desk.recording = cmp.Or(args.origin, s.source.origin()), r
		return nil
	}); err != nil {
		return err
	}
	defer s.holdTraining(ctx)()
	defer s.update(ctx, func() {
		s.desk.recording = nil
		s.direct("", "")
	})

	for i, activity := range args.Activities {
		take.Activity = activity
		moments, stopped, err := s.capture(seriesCtx, r, i+1, take, countdown, seconds)
		if err == nil && len(moments) > 0 {
			err = s.keepMoments(seriesCtx, "Record take", take, moments)
		}
		if err != nil || stopped {
			return err
		}
	}
	return nil
}

// capture counts down, then gathers one take's moments.
func (s *Studio) capture(ctx context.Context, r *recording, number int, take project.Take, countdown, seconds float64) (moments []*moment, stopped bool, err error) {
	const step = 0.2
	if err := s.look(ctx, func() error {
		r.Activity, r.Take, r.Phase, r.Seconds, r.moments = take.Activity, number, "countdown", countdown, nil
		s.direct(take.Activity, take.Performer)
		_, err := s.desk.Activity(take.Activity)
		return err
	}); err != nil {
		return nil, false, err
	}
	for left := countdown; left > step/2 && !stopped; left -= step {
		s.update(ctx, func() { r.Remaining, stopped = left, r.stopped })
		if err := sleep(ctx, duration(step)); err != nil {
			return nil, false, err
		}
	}
	s.update(ctx, func() { r.Phase, r.Seconds, r.Remaining, r.start = "recording", seconds, seconds, now() })
	err = s.await(ctx, func() bool {
		moments, stopped = r.moments, r.stopped
		return !r.wantsFrames()
	})
	return moments, stopped, err
}

// keepMoments makes a take, first fetching any vector that the live view did without.
func (s *Studio) keepMoments(ctx context.Context, name string, take project.Take, moments []*moment) error {
	d, err := s.draft(ctx, take)
	if err != nil {
		return err
	}
	samples := func(yield func(sample, error) bool) {
		for _, m := range moments {
			select {
			case <-ctx.Done():
				yield(sample{}, ctx.Err())
				return
			case <-m.settled:
				if !yield(m.sample, nil) {
					return
				}
			}
		}
	}
	if err := d.fill(s.complete(ctx, d.spec(), samples), func(float64) {}); err != nil {
		return err
	}
	return s.keep(ctx, name, nil, d)
}

func (s *Studio) correct(ctx context.Context, args struct {
	Activity, Performer string
	Time                float64
}) error {
	var moments []*moment
	if err := s.look(ctx, func() error {
		if s.source == nil {
			return errNoSource
		}
		if recent := s.source.recent; len(recent) > 0 {
			end := cmp.Or(args.Time, recent[len(recent)-1].Time)
			moments = s.source.since(end-s.desk.window()+0.5/s.desk.rate(), end)
		}
		if len(moments) == 0 {
			return fmt.Errorf("that moment is not among the last %d seconds; do the activity again", recentSeconds)
		}
		return nil
	}); err != nil {
		return err
	}
	return s.keepMoments(ctx, "Correct mistake", project.Take{Activity: args.Activity, Performer: args.Performer, Origin: project.Correction}, moments)
}

func (src *source) origin() project.Origin {
	if src.practice != nil {
		return project.Practice
	}
	return project.Camera
}
