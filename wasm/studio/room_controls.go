package studio

import (
	"context"
	"errors"
	"maps"
	"slices"

	"egolens/shared/room"
	"egolens/wasm/project"
)

func (s *Studio) lockRoom(args struct{ Locked bool }) error {
	return s.desk.changeRoom(func(r *classRoom) { r.Locked = args.Locked })
}

func (s *Studio) renewRoom(none) error {
	return s.desk.changeRoom(func(r *classRoom) { r.Expires, r.expired = expiry(), false })
}

// removePupil erases a pupil's name and takes, and turns that browser away from now on.
func (s *Studio) removePupil(args struct{ ID room.GuestID }) error {
	d := s.desk
	return d.changeRoom(func(r *classRoom) {
		if p := r.pupil(args.ID); p != nil {
			r.Pupils = slices.DeleteFunc(r.Pupils, func(other *pupil) bool { return other == p })
			r.Removed = append(r.Removed, p.ID)
			if p.hasHandedIn() {
				r.Sent, r.model = sentModel{}, nil
				d.expunge(r.record(), p.owns)
			}
		}
	})
}

// expunge erases some takes with no way back, and the models and scores that were made from them.
func (d *desk) expunge(records project.Records, erase func(project.Take) bool) {
	records[classModelKey] = nil
	next := d.Clone()
	next.Takes = slices.DeleteFunc(next.Takes, erase)
	maps.Copy(records, d.obsolete(next))
	d.dropPrevious(records)
	d.dropModel(records)
	d.Revision++
	d.retrain()
	d.forget(next, records)
}

// sendModel offers the room's model to every pupil, present or still to come.
func (s *Studio) sendModel(ctx context.Context, _ none) error {
	if err := s.trained(ctx); err != nil {
		return err
	}
	return s.change(ctx, func() error {
		d := s.desk
		file, err := d.folder.Read(project.ModelKey)
		switch {
		case err != nil:
			return err
		case d.room == nil:
			return errNoRoom
		case file == nil:
			return errors.New("there is no model to send yet; wait for takes of at least two activities")
		}
		d.room.Sent, d.room.model = sentModel{project.NewID(), len(file), d.Recipe.Spec.Backbone, d.Trained}, file
		records := d.room.record()
		records[classModelKey] = file
		d.folder.Write(records)
		return nil
	})
}

// closeRoom erases all that pupils gave. The project stays only if the teacher has recorded takes in it.
func (s *Studio) closeRoom(none) error {
	d := s.desk
	if d.room == nil {
		return errNoRoom
	}
	d.expunge(project.Records{roomKey: nil}, func(take project.Take) bool { return take.Origin == project.Room })
	// Opening a project again also drops the vectors that its trainer holds.
	id, next := d.folder.Name, d.folder.Name
	if len(d.Takes) == 0 && s.listed(d.room.From) {
		next = d.room.From
	}
	if err := s.open(next); err != nil {
		return errors.Join(err, s.open(id))
	}
	if next != id {
		s.unlist(id)
		d.folder.Erase()
	}
	return s.shelf.Flush()
}
