package classroom

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"egolens/shared/recipes"
	"egolens/shared/room"
	"egolens/wasm/project"
)

func (m *Member) keepVisiting(ctx context.Context) {
	for ctx.Err() == nil {
		visit, busy, closed := m.visit(ctx)
		if closed {
			return
		}
		if !busy {
			// A take that is handed in or deleted goes at once.
			pause, cancel := context.WithTimeout(ctx, pollSeconds*time.Second)
			_ = m.monitor.Await(pause, func() bool { return !slices.Equal(m.offers(), visit.Takes) }) // either way, it is time to visit
			cancel()
		}
	}
}

// visit makes one call, and reports whether a take or a model is under way.
func (m *Member) visit(ctx context.Context) (visit room.Visit, busy, closed bool) {
	var answer room.Answer
	var data []byte
	err := m.monitor.Try(ctx, func() (err error) {
		visit, data, err = m.nextVisit()
		return err
	})
	if err == nil {
		answer, data, err = call(ctx, m.network, m.Code, m.Key, visit, data)
	}
	m.monitor.Run(ctx, func() {
		stored, shown := m.record()[memberKey], m.news
		switch closed = errors.Is(err, room.ErrClosed); {
		case closed:
			m.Closed, m.news = true, News{Status: Closed}
		case err != nil:
			m.news = News{Waiting, err.Error()}
		case answer.Refusal != "":
			m.news = News{Refused, answer.Refusal}
		default:
			m.news = News{In, answer.Problem}
			if busy, err = m.heed(ctx, visit, answer, data); err != nil {
				m.news.Message = err.Error()
			}
		}
		records := m.record()
		changed := !bytes.Equal(records[memberKey], stored)
		if changed {
			m.project.Folder().Write(records)
		}
		if changed || m.news != shown {
			m.monitor.Publish()
		}
	})
	return visit, busy, closed
}

// offers describes the takes that are handed in and have their vectors.
func (m *Member) offers() (offers []room.Take) {
	for _, take := range m.project.Project().Takes {
		if _, handed := m.Handed[take.ID]; handed && m.project.Folder().Has(take.VectorsKey()) {
			offers = append(offers, room.Take{ID: take.ID, Activity: take.Activity, Samples: take.Samples, Duration: take.Duration, Drawn: take.Drawn})
		}
	}
	return offers
}

// nextVisit returns a call and its data. It sends nothing of a take that the pupil has not handed in.
func (m *Member) nextVisit() (visit room.Visit, data []byte, err error) {
	visit = room.Visit{Name: m.Name, Spec: m.project.Project().Recipe.Spec, Model: m.Model.ID, Takes: m.offers()}
	if m.offered.ID != "" && m.offered.ID != m.Model.ID {
		visit.Wanted = m.transfer.Want(m.offered.ID)
	}
	if slices.ContainsFunc(visit.Takes, func(take room.Take) bool { return take.ID == m.wanted.ID }) {
		// After a lost call this may be a knock, which must be small. The answer asks again.
		visit.Sending, m.wanted = m.wanted, room.Part{}
		data, err = m.project.Folder().Read(project.Take{ID: visit.Sending.ID}.VectorsKey())
	}
	return visit, visit.Sending.Of(data), err
}

// heed acts on the answer to a visit.
func (m *Member) heed(ctx context.Context, visit room.Visit, answer room.Answer, data []byte) (busy bool, err error) {
	maps.DeleteFunc(m.Handed, func(id string, _ bool) bool { return !m.has(id) })
	for _, take := range visit.Takes {
		m.Handed[take.ID] = slices.Contains(answer.Received, take.ID)
	}
	m.Deleted = answer.Deleted

	p := m.project.Project()
	if next := following(p.Teaching, answer.Lesson); !next.Equal(p.Teaching) {
		if err := next.Validate(); err != nil {
			return false, err
		}
		m.project.Forget(next, nil)
		m.monitor.Publish()
	}
	if answer.Lesson.Recipe != p.Recipe {
		return false, m.switchRecipe(ctx, answer.Lesson.Recipe)
	}

	m.wanted, m.offered = answer.Wanted, answer.Model
	switch {
	case answer.Model.ID == m.Model.ID:
	case answer.Model.ID == "":
		m.eraseModel()
	case answer.Model.ID != visit.Wanted.ID:
		busy = true
	case len(data) > 0:
		busy = true
		if file := m.transfer.Add(visit.Wanted, data, answer.Model.Size); file != nil {
			m.eraseModel()
			if err := m.project.Import(file); err != nil {
				return false, err
			}
			m.Model = answer.Model
			m.project.Folder().Write(project.Records{modelKey: file})
		}
	}
	return busy || m.wanted.ID != "", nil
}

// eraseModel erases the class's model once the teacher offers it no more, as it may have learnt from a pupil who has been removed.
func (m *Member) eraseModel() {
	if m.Model.ID != "" {
		m.Model = room.Model{}
		m.project.Expunge(m.project.Project().Teaching, project.Records{modelKey: nil})
	}
}

// following returns a teaching with the lesson's activities. One that the teacher
// has deleted stays, retired, while it has takes, as the teacher may undo that.
func following(t project.Teaching, lesson room.Lesson) project.Teaching {
	next := t.Clone()
	next.Activities = []project.Activity{}
	for _, a := range lesson.Activities {
		next.Activities = append(next.Activities, project.Activity{ID: a.ID, Name: a.Name, Colour: a.Colour, Description: a.Description, Everyday: a.Everyday})
	}
	for i, take := range next.Takes {
		if _, deleted := next.Activity(take.Activity); deleted == nil {
			continue
		}
		old, _ := t.Activity(take.Activity) // a valid teaching has it
		if namesake, found := next.Named(old.Name); found {
			next.Takes[i].Activity = namesake.ID
		} else {
			next.Activities = append(next.Activities, project.Activity{ID: old.ID, Name: old.Name, Colour: old.Colour, Retired: true})
		}
	}
	return next
}

// switchRecipe reads the takes again, as the teacher has changed the room's
// recipe. Those handed in then go again by themselves.
func (m *Member) switchRecipe(ctx context.Context, recipe recipes.Recipe) error {
	if m.switching {
		return nil
	}
	m.switching, m.Model, m.offered = true, room.Model{}, room.Model{}
	m.project.Folder().Write(project.Records{modelKey: nil})
	m.monitor.Go(func() {
		err := m.project.SetRecipe(ctx, recipe)
		m.monitor.Update(ctx, func() {
			m.switching = false
			m.project.Forget(m.project.Project().Teaching, nil) // the switch is not the pupil's to undo
			if err != nil {
				m.warn(err)
			}
		})
	})
	return m.project.Import(nil)
}
