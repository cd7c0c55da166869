package studio

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"egolens/shared/room"
	"egolens/wasm/project"
)

// pollInterval is the time between a pupil's visits while nothing is on its way.
const pollInterval = 2 * time.Second

// startVisiting calls on the teacher's browser for as long as the project is open and its room is.
func (s *Studio) startVisiting(d *desk) {
	v := d.seat
	if v.Closed {
		v.news = news{Status: "closed"}
		return
	}
	v.wake, v.news = make(chan struct{}, 1), news{Status: "joining"}
	s.workers.Go(func() {
		for d.ctx.Err() == nil && !v.Closed {
			if busy := s.visit(d.ctx, d); busy {
				continue
			}
			select {
			case <-d.ctx.Done():
			case <-v.wake:
			case <-time.After(pollInterval):
			}
		}
	})
}

// visit makes one call, and reports whether a take or a model is under way.
func (s *Studio) visit(ctx context.Context, d *desk) (busy bool) {
	v := d.seat
	var visit room.Visit
	var answer room.Answer
	var data []byte
	err := s.look(ctx, func() (err error) {
		visit, data, err = d.nextVisit()
		return err
	})
	if err == nil {
		answer, data, err = s.call(ctx, v, room.Pack(visit, data))
	}
	_ = s.look(ctx, func() error { // the caller sees an ended context
		stored, shown, activities := v.record()[seatKey], v.news, d.Activities
		switch {
		case errors.Is(err, room.ErrClosed):
			v.Closed, v.news = true, news{Status: "closed"}
		case err != nil:
			v.news = news{"waiting", err.Error()}
		case answer.Refusal != "":
			v.news = news{"refused", answer.Refusal}
		default:
			v.news = news{"in", answer.Problem}
			if busy, err = s.heed(d, visit, answer, data); err != nil {
				v.news.Message = err.Error()
			}
		}
		if v.news.Status == "closed" || v.news.Status == "refused" {
			s.stopSource()
		}
		records := v.record()
		changed := !bytes.Equal(records[seatKey], stored)
		if changed {
			d.folder.Write(records)
		}
		if changed || v.news != shown || !slices.Equal(d.Activities, activities) {
			s.publish()
		}
		return nil
	})
	return busy
}

// nextVisit returns a call and its data. It sends nothing of a take that the pupil has not handed in.
func (d *desk) nextVisit() (visit room.Visit, data []byte, err error) {
	v := d.seat
	visit = room.Visit{Name: v.Name, Backbone: d.Recipe.Spec.Backbone, Model: v.Model.ID}
	if v.offered.ID != "" && v.offered.ID != v.Model.ID {
		visit.Wanted = v.transfer.Want(v.offered.ID)
	}
	for _, take := range d.Takes {
		if _, handed := v.Handed[take.ID]; !handed {
			continue
		}
		visit.Takes = append(visit.Takes, room.Take{ID: take.ID, Activity: take.Activity, Samples: take.Samples, Duration: take.Duration})
		if take.ID == v.wanted.ID {
			// After a lost call this may be a knock, which must be small. The answer asks again.
			visit.Sending, v.wanted = v.wanted, room.Part{}
			data, err = d.folder.Read(take.VectorsKey())
		}
	}
	return visit, visit.Sending.Of(data), err
}

// heed acts on the answer to a visit.
func (s *Studio) heed(d *desk, visit room.Visit, answer room.Answer, data []byte) (busy bool, err error) {
	v := d.seat
	for _, take := range visit.Takes {
		v.Handed[take.ID] = slices.Contains(answer.Received, take.ID)
	}
	if next := following(d.Teaching, answer.Lesson); !slices.Equal(next.Activities, d.Activities) {
		if err := next.Validate(); err != nil {
			return false, err
		}
		d.forget(next, project.Records{})
	}
	if backbone := answer.Lesson.Recipe.Spec.Backbone; backbone != d.Recipe.Spec.Backbone {
		s.switchBackbone(d, backbone)
		return false, nil
	}

	v.wanted, v.offered = answer.Wanted, answer.Model
	switch {
	case answer.Model.ID == "":
	case answer.Model.ID == v.Model.ID:
		v.Model = answer.Model // its scores may have changed
	case answer.Model.ID != visit.Wanted.ID:
		busy = true
	case len(data) > 0:
		busy = true
		if file := v.transfer.Add(visit.Wanted, data, answer.Model.Size); file != nil {
			if err := s.useClassModel(file); err != nil {
				return false, err
			}
			v.Model = answer.Model
			d.folder.Write(project.Records{classModelKey: file})
		}
	}
	return busy || v.wanted.ID != "", nil
}

// following returns a teaching with the lesson's activities. One that the
// teacher has dropped stays while it has takes, as the teacher may undo that.
func following(t project.Teaching, lesson room.Lesson) project.Teaching {
	next := t.Clone()
	next.Activities = []project.Activity{}
	for _, activity := range lesson.Activities {
		next.Activities = append(next.Activities, project.Activity(activity))
	}
	for i, take := range next.Takes {
		if _, dropped := next.Activity(take.Activity); dropped == nil {
			continue
		}
		old, _ := t.Activity(take.Activity) // a valid teaching has it
		if namesake, found := next.Named(old.Name); found {
			next.Takes[i].Activity = namesake.ID
		} else {
			next.Activities = append(next.Activities, *old)
		}
	}
	return next
}

// switchBackbone reads the takes again, as the teacher has changed the room's
// backbone. Those handed in then go again by themselves.
func (s *Studio) switchBackbone(d *desk, backbone string) {
	v := d.seat
	if v.switching {
		return
	}
	v.switching, v.Model, v.offered = true, room.Model{}, room.Model{}
	d.useOwnModel()
	d.folder.Write(project.Records{classModelKey: nil})
	s.workers.Go(func() {
		err := s.setBackbone(d.ctx, named{backbone})
		s.update(d.ctx, func() {
			if v.switching, d.done = false, nil; err != nil {
				s.warn(err)
			}
		})
	})
}
