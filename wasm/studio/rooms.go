package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"egolens/shared/feature"
	"egolens/shared/room"
	"egolens/wasm/classroom"
	"egolens/wasm/job"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/projects"
)

// farewellPatience is how long leaving waits for the teacher to hear. After that it goes on in the background.
const farewellPatience = 3 * time.Second

var (
	errNoRoom   = errors.New("this project has no room; open one")
	errNoMember = errors.New("this browser is in no room; join one")
	errPupil    = errors.New("in a room only the teacher names activities; ask your teacher")
)

// otherRoom returns a project that has a room and is not shown, or nil.
func (s *Studio) otherRoom() *projects.Entry {
	for _, entry := range s.projects.Entries() {
		if p := s.open[entry.ID]; p != nil && p.room != nil && p != s.session.openProject {
			return &entry
		}
	}
	return nil
}

func (s *Studio) mayOpenRoom() error {
	if other := s.otherRoom(); other != nil {
		return fmt.Errorf("a room is open in the project “%s”; close that first", other.Name)
	}
	if s.session.room != nil {
		return errors.New("this project has a room already; close that first")
	}
	return nil
}

// openRoom starts a project with the shown one's activities, and a room for it.
func (s *Studio) openRoom(ctx context.Context, shown *session, args struct{ Pupils int }) (report outcome.Report, err error) {
	var like project.Project
	var known project.Phrases
	if err := s.monitor.Try(ctx, func() error {
		like, known = shown.Project(), shown.Phrases()
		return s.mayOpenRoom()
	}); err != nil {
		return report, err
	}
	p, records, err := classroom.NewRoom(ctx, s.measure, like, shown.ID(), args.Pupils)
	if err != nil {
		return report, err
	}
	records[project.PhrasesKey] = known.Of(p.Activities).Encode()
	return report, s.monitor.Change(ctx, func() error { return s.add(project.NewID(), p, records) })
}

// measure is a classroom.Speedometer. It is a job, since a network may first have to be downloaded and loaded.
func (s *Studio) measure(ctx context.Context, name string) (speed float64, err error) {
	backbone, _ := feature.FindBackbone(name) // the server refuses an unknown one
	err = s.jobs.Run(ctx, "timing "+cmp.Or(backbone.Title, name)+" on this computer", func(ctx context.Context, j *job.Job) (err error) {
		j.Left = "No room was opened."
		speed, err = s.browser.Speed(ctx, name)
		return err
	})
	return speed, err
}

// sendModel waits for the model and the scores that are on their way, which go to the pupils together.
func (s *Studio) sendModel(ctx context.Context, shown *session, _ struct{}) (report outcome.Report, err error) {
	for sent := false; !sent && err == nil; {
		if err = s.monitor.Await(ctx, func() bool { return !shown.trainer.Measuring() }); err != nil {
			break
		}
		err = s.monitor.Change(ctx, func() error {
			switch sent = !shown.trainer.Measuring(); {
			case shown.room == nil:
				return errNoRoom
			case sent:
				return shown.room.Send()
			}
			return nil // a take has come since
		})
	}
	return report, err
}

func (s *Studio) removePupil(args struct{ ID room.GuestID }) (outcome.Report, error) {
	if s.session.room == nil {
		return outcome.Report{}, errNoRoom
	}
	s.erasures++
	return s.session.room.Remove(args)
}

// closeRoom erases what is the pupils'. The project stays only if takes of the teacher's are left in it.
func (s *Studio) closeRoom(args struct{ Keep []string }) (outcome.Report, error) {
	p := s.session.openProject
	if p.room == nil {
		return outcome.Report{}, errNoRoom
	}
	s.beforeErasing()
	report, from := p.room.Close(args.Keep), p.room.From
	p.room = nil
	if len(p.Project().Takes) == 0 && s.show(from) == nil {
		s.projects.Delete(p.ID())
		return report, s.storage.Flush()
	}
	return report, errors.Join(s.show(p.ID()), s.storage.Flush())
}

// joinRoom starts a project with the teacher's activities. It takes the place of the project of any earlier room.
func (s *Studio) joinRoom(ctx context.Context, shown *session, args struct{ Code, Name string }) (report outcome.Report, err error) {
	code, err := room.ParseCode(args.Code)
	if err != nil {
		return report, err
	}
	// The nickname that this device had there is free once the teacher has heard that it left.
	if err := s.farewells.Deliver(ctx, code); err != nil {
		return report, err
	}
	var key room.Key
	s.monitor.Run(ctx, func() {
		s.guestKey = cmp.Or(s.guestKey, room.NewKey())
		key = s.guestKey
	})
	p, records, err := classroom.Join(ctx, s.browser, code, key, args.Name)
	if err != nil {
		return report, err
	}
	if err := s.monitor.Change(ctx, func() error {
		if err := s.add(project.NewID(), p, records); err != nil {
			return err
		}
		if s.guestKey = ""; shown.member != nil {
			s.farewells.Add(shown.member)
			s.projects.Delete(shown.ID())
		}
		return nil
	}); err != nil {
		return report, err
	}
	s.sayFarewell()
	return report, nil
}

// leaveRoom erases all of the room from this browser, whether or not the teacher can be told at once.
func (s *Studio) leaveRoom(ctx context.Context, shown *session, _ struct{}) (outcome.Report, error) {
	if err := s.monitor.Change(ctx, func() error {
		if shown.member == nil {
			return errNoMember
		}
		s.stopSource()
		s.farewells.Add(shown.member)
		return errors.Join(s.deleteProject(struct{ ID string }{shown.ID()}), s.storage.Flush())
	}); err != nil {
		return outcome.Report{}, err
	}
	s.sayFarewell()
	return outcome.Say("Erased from this device"), nil
}

func (s *Studio) sayFarewell() {
	ctx, cancel := context.WithTimeout(s.monitor.Context(), farewellPatience)
	defer cancel()
	_ = s.farewells.Deliver(ctx, "") // it is tried again, and the state shows what hangs on it
}
