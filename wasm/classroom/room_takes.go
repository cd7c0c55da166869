package classroom

import (
	"cmp"
	"errors"
	"fmt"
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

// allowance is the seconds of takes that each pupil may hand in.
func (r *Room) allowance() int { return min(maxPupilSeconds, project.MaxSeconds/max(r.Size, 1)) }

// Resendable reports whether a take is still on a pupil's device, which could
// read it again with another network. It allows a nil room.
func (r *Room) Resendable(take project.Take) bool {
	return r != nil && slices.ContainsFunc(r.Pupils, func(p *pupil) bool { return slices.Contains(p.Received, take.ID) })
}

// Expecting reports whether a pupil is in the middle of handing in. It allows a nil room.
func (r *Room) Expecting() bool {
	return r != nil && slices.ContainsFunc(r.Pupils, func(p *pupil) bool { return p.seen.here && p.seen.owed > 0 })
}

// awaits reports whether a take's vectors must come from its pupil again, as the network has changed.
func (r *Room) awaits(take project.Take) bool {
	return take.Origin == project.Room && !r.project.Folder().Has(take.VectorsKey())
}

// collect brings the project in step with what a pupil has handed in, one part
// for each visit. It fills in the answer, and returns how many takes are still to come.
func (r *Room) collect(p *pupil, visit room.Visit, data []byte, answer *room.Answer) (owed int) {
	r.withdraw(p, visit.Takes)
	if len(visit.Takes) > maxHandIns {
		answer.Problem = fmt.Sprintf("one pupil may hand in %d takes; delete some", maxHandIns)
		return 0
	}
	for _, offer := range visit.Takes {
		t, received := r.project.Project().Teaching, slices.Contains(p.Received, offer.ID)
		take, gone := t.Take(offer.ID)
		switch {
		case received && gone != nil, !received && t.NameOf(offer.Activity) == "":
			answer.Deleted = append(answer.Deleted, offer.ID)
		case received && !r.awaits(*take):
			answer.Received = append(answer.Received, offer.ID)
		case owed > 0 || visit.Spec != t.Recipe.Spec:
			owed++ // only the first that can be had is looked at, as each look checks the whole project
		default:
			switch whole, err := r.receive(p, offer, visit.Sending, data); {
			case err != nil:
				answer.Problem = cmp.Or(answer.Problem, err.Error())
			case whole:
				answer.Received = append(answer.Received, offer.ID)
			default:
				owed, answer.Wanted = 1, p.transfer.Want(offer.ID)
			}
		}
	}
	return owed
}

// withdraw erases the takes that a pupil has handed in and then deleted.
func (r *Room) withdraw(p *pupil, offers []room.Take) {
	withdrawn := slices.DeleteFunc(slices.Clone(p.Received), func(id string) bool {
		return slices.ContainsFunc(offers, func(offer room.Take) bool { return offer.ID == id })
	})
	if len(withdrawn) == 0 {
		return
	}
	p.Received = slices.DeleteFunc(p.Received, func(id string) bool { return slices.Contains(withdrawn, id) })
	r.project.Forget(r.project.Project().Without(func(take project.Take) bool { return slices.Contains(withdrawn, take.ID) }), r.record())
	r.monitor.Publish()
}

// receive takes a part of an offered take, if that is what was sent, and reports whether the take is now stored.
func (r *Room) receive(p *pupil, offer room.Take, sent room.Part, data []byte) (whole bool, err error) {
	next, take, err := r.consider(p, offer)
	if err != nil || sent.ID != offer.ID {
		return false, err
	}
	vectors := p.transfer.Add(sent, data, take.VectorsLen(next.Recipe))
	if vectors == nil {
		return false, nil
	}
	if _, err := take.DecodeSamples(next.Recipe, vectors); err != nil {
		return false, errors.New("a take arrived damaged; delete it, and record it again")
	}
	if p.Taught = true; !slices.Contains(p.Received, take.ID) {
		p.Received = append(p.Received, take.ID)
	}
	records := r.record()
	records[take.VectorsKey()] = vectors
	r.project.Apply(next, records)
	r.monitor.Publish()
	return true, nil
}

// consider returns the teaching with an offered take in it, and that take; or why the project cannot have it.
func (r *Room) consider(p *pupil, offer room.Take) (project.Teaching, project.Take, error) {
	next := r.project.Project().Clone()
	if known, err := next.Take(offer.ID); err == nil && slices.Contains(p.Received, offer.ID) {
		return next, *known, nil // with whatever the teacher has changed about it
	}
	take := project.Take{
		ID: offer.ID, Activity: offer.Activity, Performer: p.Name, Origin: project.Room, Drawn: offer.Drawn,
		Samples: offer.Samples, Duration: offer.Duration, End: offer.Duration,
	}
	seconds := max(take.Duration, 1)
	for _, other := range next.Takes {
		if p.handedIn(other) {
			seconds += max(other.Duration, 1)
		}
	}
	next.Takes = append(next.Takes, take)
	switch {
	case take.Duration > maxHandInSeconds || float64(take.Samples) > take.Duration*next.Recipe.VideoRate()+2:
		return next, take, fmt.Errorf("a take is too long to hand in; delete it, and record one of up to %d seconds", maxHandInSeconds)
	case seconds > float64(r.allowance())+1:
		return next, take, fmt.Errorf("each pupil here may hand in %d seconds of takes; delete some", r.allowance())
	}
	return next, take, next.Validate()
}
