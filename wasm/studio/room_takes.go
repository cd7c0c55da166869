package studio

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"egolens/shared/room"
	"egolens/wasm/project"
)

// What one pupil may hand in.
const (
	maxHandInSeconds = 20 // of one take
	maxHandIns       = 120
	maxPupilSeconds  = 120 // of all takes; in a large room, an equal part of what a project holds
)

// awaited stands for the backbone of a take that must be sent again.
const awaited = "none"

// allowance is the seconds of takes that each pupil may hand in.
func (r *classRoom) allowance() int { return min(maxPupilSeconds, project.MaxSeconds/max(r.Size, 1)) }

// collect brings the project in step with what a pupil has handed in, one part
// for each visit. It fills in the answer, and returns how many takes are still to come.
func (d *desk) collect(p *pupil, visit room.Visit, data []byte, answer *room.Answer) (owed int) {
	if len(visit.Takes) > maxHandIns {
		answer.Problem = fmt.Sprintf("one pupil may hand in %d takes; delete some", maxHandIns)
		return 0
	}
	d.withdraw(p, visit.Takes)
	backbone := d.Recipe.Spec.Backbone
	for _, offer := range visit.Takes {
		// Only the first that can be had is looked at, as each look checks the whole project.
		if p.Takes[offer.ID] != backbone && visit.Backbone == backbone && owed == 0 {
			take, err := d.consider(p, offer)
			if err == nil && offer.ID == visit.Sending.ID {
				if vectors := p.transfer.Add(visit.Sending, data, take.VectorsLen(d.Recipe)); vectors != nil {
					err = d.receive(p, take, vectors)
				}
			}
			if err != nil {
				answer.Problem = cmp.Or(answer.Problem, err.Error())
				continue
			}
		}
		if p.Takes[offer.ID] == backbone {
			answer.Received = append(answer.Received, offer.ID)
		} else if owed++; owed == 1 && visit.Backbone == backbone {
			answer.Wanted = p.transfer.Want(offer.ID)
		}
	}
	return owed
}

// awaitHandIns follows a change from the old teaching's backbone. The takes
// that it dropped are asked for again, even if that backbone comes back first.
// Those that the teacher had deleted are not.
func (d *desk) awaitHandIns(old project.Teaching, records project.Records) {
	if d.room == nil {
		return
	}
	had, has := takeIDs(old), takeIDs(d.Teaching)
	for _, p := range d.room.Pupils {
		for id, backbone := range p.Takes {
			p.Takes[id] = awaited
			if deleted := backbone == old.Recipe.Spec.Backbone && !had[id]; deleted || has[id] {
				p.Takes[id] = d.Recipe.Spec.Backbone
			}
		}
	}
	maps.Copy(records, d.room.record())
}

// withdraw erases the takes that a pupil has handed in and then deleted.
func (d *desk) withdraw(p *pupil, offers []room.Take) {
	before := maps.Clone(p.Takes)
	maps.DeleteFunc(p.Takes, func(id, _ string) bool {
		return !slices.ContainsFunc(offers, func(offer room.Take) bool { return offer.ID == id })
	})
	if len(p.Takes) == len(before) {
		return
	}
	next, records := d.Clone(), d.room.record()
	next.Takes = slices.DeleteFunc(next.Takes, func(take project.Take) bool { return before[take.ID] != "" && !p.owns(take) })
	maps.Copy(records, d.obsolete(next))
	d.forget(next, records)
}

// consider returns the take that an offer would be, or why the project cannot have it.
func (d *desk) consider(p *pupil, offer room.Take) (project.Take, error) {
	take := project.Take{
		ID: offer.ID, Activity: offer.Activity, Performer: p.Name, Origin: project.Room,
		Samples: offer.Samples, Duration: offer.Duration, End: offer.Duration,
	}
	seconds := max(take.Duration, 1)
	for _, other := range d.Takes {
		if p.owns(other) && other.ID != take.ID {
			seconds += max(other.Duration, 1)
		}
	}
	_, gone := d.Activity(take.Activity)
	switch {
	case gone != nil:
		return take, errors.New("the teacher has dropped the activity of one take; delete that take")
	case take.Duration > maxHandInSeconds || float64(take.Samples) > take.Duration*d.rate()+2:
		return take, fmt.Errorf("a take is too long to hand in; delete it, and record one of up to %d seconds", maxHandInSeconds)
	case seconds > float64(d.room.allowance())+1:
		return take, fmt.Errorf("each pupil here may hand in %d seconds of takes; delete some", d.room.allowance())
	}
	return take, withTake(d.Teaching, p, take).Validate()
}

// withTake returns a teaching that has a pupil's take once. Another's of the same ID makes it invalid.
func withTake(t project.Teaching, p *pupil, take project.Take) project.Teaching {
	t = t.Clone()
	t.Takes = append(slices.DeleteFunc(t.Takes, func(old project.Take) bool { return old.ID == take.ID && p.owns(old) }), take)
	return t
}

// receive stores a take. It is no step of the teacher's, so it joins each teaching that undo and redo lead to.
func (d *desk) receive(p *pupil, take project.Take, vectors []byte) error {
	if _, err := take.DecodeSamples(d.Recipe, vectors); err != nil {
		return errors.New("a take arrived damaged; delete it, and record it again")
	}
	for _, steps := range []history{d.done, d.undone} {
		for i, step := range steps {
			if next := withTake(step.teaching, p, take); next.Recipe == d.Recipe && next.Validate() == nil {
				steps[i].teaching = next
			}
		}
	}
	next := withTake(d.Teaching, p, take)
	p.Takes[take.ID] = d.Recipe.Spec.Backbone
	records := d.room.record()
	records[take.VectorsKey()] = vectors
	d.teach(next, records)
	return nil
}
