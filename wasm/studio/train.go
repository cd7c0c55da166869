package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/model"
	"egolens/wasm/project"
)

// lacking says what must be taught before a model can be trained.
func (d *desk) lacking() string {
	taught := map[string]bool{}
	for _, take := range d.Takes {
		taught[take.Activity] = true
	}
	if d.Model.Origin == project.Imported {
		// A new model would forget the activities whose takes are not here.
		for _, activity := range d.Activities {
			if !taught[activity.ID] && slices.Contains(d.model.Activities, activity.Name) {
				return fmt.Sprintf("This model came without its takes, and stays until each of its activities has one. Next: “%s”.", activity.Name)
			}
		}
	}
	switch {
	case d.failure != nil:
		return "Training failed: " + d.failure.Error()
	case len(d.Activities) < 2:
		return "Add at least two activities, and record a take of each."
	case len(taught) == 0:
		return "Record a take of at least two activities."
	case len(taught) == 1:
		return "Record a take of a second activity."
	}
	return ""
}

func (d *desk) training() bool { return d.Trained != d.Revision && d.lacking() == "" }

// retrain drops the training under way, and starts on the project as it stands.
func (d *desk) retrain() {
	d.interrupt()
	d.nudge()
}

func (d *desk) nudge() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// holdTraining keeps the model as it is until the returned function is called.
func (s *Studio) holdTraining(ctx context.Context) (release func()) {
	s.update(ctx, func() { s.desk.holds++ })
	return func() {
		s.update(ctx, func() {
			s.desk.holds--
			s.desk.nudge()
		})
	}
}

// keepTraining has the model, and then its quality, follow the takes.
func (s *Studio) keepTraining(ctx context.Context, d *desk) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
		}
		round, interrupt := context.WithCancel(ctx)
		if err := s.catchUp(round, d, interrupt); err != nil {
			s.update(round, func() {
				d.failure = err
				s.warn(fmt.Errorf("training failed: %w", err))
			})
		}
		interrupt()
	}
}

func (s *Studio) catchUp(ctx context.Context, d *desk, interrupt context.CancelFunc) error {
	var teaching project.Teaching
	var train, measure, needed bool
	if err := s.look(ctx, func() error {
		teaching, train, d.interrupt = d.Teaching, d.training(), interrupt
		measure = train || d.Measured != d.Revision && d.Model.Origin == project.Trained
		needed = d.holds == 0 && d.failure == nil && (measure || s.explaining != nil)
		return nil
	}); err != nil || !needed {
		return err
	}
	if err := d.learner.Study(ctx, teaching); err != nil {
		return err
	}
	if train {
		m, err := d.learner.Train(ctx)
		if err != nil {
			return err
		}
		if err := s.change(ctx, func() error { return s.install(m, project.Trained) }); err != nil {
			return err
		}
	}
	if !measure {
		return nil
	}
	quality, err := d.learner.Measure(ctx)
	if err == nil {
		s.update(ctx, func() { d.setQuality(quality) })
	}
	return err
}

// install makes a model the project's, and the project's own the previous one.
func (s *Studio) install(m *model.Model, origin project.ModelOrigin) error {
	d := s.desk
	var file bytes.Buffer
	if err := m.Encode(&file); err != nil {
		return err
	}
	records := project.Records{project.ModelKey: file.Bytes()}
	if d.model != nil {
		old, err := d.folder.Read(project.ModelKey)
		if err != nil {
			return err
		}
		records[project.PreviousKey], d.Previous = old, d.Model
	}
	// The old quality shows until the new one is measured.
	if d.model, d.Model.Origin, d.Trained = m, origin, d.Revision; origin != project.Trained {
		d.Model.Quality = nil
		d.retrain()
	}
	s.models++
	d.save(records)
	return nil
}

func (d *desk) setQuality(quality *project.Quality) {
	if old := d.Model.Quality; quality != nil && old != nil && old.HeldOut == quality.HeldOut {
		quality.Before = &old.Accuracy
	}
	d.Model.Quality, d.Measured = quality, d.Revision
	d.save(nil)
}

func (s *Studio) restoreModel(none) error {
	d := s.desk
	previous := d.Previous
	if previous.Origin == "" {
		return errors.New("there is no previous model; one is kept each time the model retrains")
	}
	record, err := d.folder.Read(project.PreviousKey)
	if err != nil {
		return err
	}
	m, err := d.DecodeModel(record)
	if err != nil {
		return err
	}
	if previous.Origin != project.Imported {
		previous.Origin = project.Restored
	}
	if err := s.install(m, previous.Origin); err != nil {
		return err
	}
	d.Model = previous
	d.save(nil)
	return nil
}
