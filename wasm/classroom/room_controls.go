package classroom

import (
	"errors"
	"fmt"
	"slices"

	"egolens/shared/room"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

var errNoPupil = errors.New("that pupil is no longer in the room; choose another")

// Lock keeps anyone new from joining, or lets them again.
func (r *Room) Lock(args struct{ Locked bool }) error {
	r.Locked = args.Locked
	r.save()
	return nil
}

// Renew has the code work for another room.Lifetime.
func (r *Room) Renew(struct{}) error {
	r.Expires, r.expired = expiry(), false
	r.save()
	return nil
}

// Release treats a pupil as having left, so that another device can join under the nickname.
func (r *Room) Release(args struct{ ID room.GuestID }) (outcome.Report, error) {
	p := r.pupil(args.ID)
	if p == nil {
		return outcome.Report{}, errNoPupil
	}
	r.letGo(p)
	if r.Locked {
		return outcome.Say("%s can join from another device once the room is unlocked", p.Name), nil
	}
	return outcome.Say("%s can now join from another device", p.Name), nil
}

// Remove erases a pupil's nickname and takes, wherever they were recorded, and ends that device's admission.
func (r *Room) Remove(args struct{ ID room.GuestID }) (outcome.Report, error) {
	p := r.pupil(args.ID)
	if p == nil {
		return outcome.Report{}, errNoPupil
	}
	r.Pupils = slices.DeleteFunc(r.Pupils, func(other *pupil) bool { return other == p })
	r.Removed = append(r.Removed, p.ID)
	before := r.project.Project().Teaching
	next := before.Without(p.performed)
	erased := len(before.Takes) - len(next.Takes)
	if p.Taught || erased > 0 {
		r.Sent, r.model = sentModel{}, nil
		r.project.Expunge(next, project.Records{modelKey: nil})
	}
	r.save()
	return outcome.Say("Removed %s, and erased %s", p.Name, outcome.Count(erased, "take")), r.project.Folder().Flush()
}

// Close ends the room. It erases every take that was handed in or that bears a
// performer's name, since pupils may have performed at this computer too. Keep
// lists the performers who are no pupils.
func (r *Room) Close(keep []string) outcome.Report {
	r.stop()
	before := r.project.Project().Teaching
	next := before.Without(func(take project.Take) bool {
		return take.Origin == project.Room || take.Performer != "" && !slices.Contains(keep, take.Performer)
	})
	r.project.Expunge(next, project.Records{roomKey: nil, modelKey: nil})
	report := outcome.Say("Closed the room, and erased %s and every nickname from this browser", outcome.Count(len(before.Takes)-len(next.Takes), "take"))
	if len(next.Takes) > 0 {
		report.Text += fmt.Sprintf(". Kept %s recorded at this computer.", outcome.Count(len(next.Takes), "take"))
	}
	return report
}
