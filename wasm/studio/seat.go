package studio

import (
	"cmp"
	"context"
	"errors"
	"time"

	"egolens/shared/room"
	"egolens/wasm/project"
)

// farewell is how long leaving waits to tell the teacher.
const farewell = 3 * time.Second

var errNoSeat = errors.New("this browser is in no room; join one")

// seat is a pupil's side of a room. Its exported fields are stored.
type seat struct {
	versioned
	Code room.Code `json:"code"`
	Key  room.Key  `json:"key"`
	Name string    `json:"name"`
	// Handed holds the ID of each take handed in, and whether the teacher's browser has it.
	Handed map[string]bool `json:"handed"`
	// Model describes the record classModelKey.
	Model  room.Model `json:"model,omitzero"`
	Closed bool       `json:"closed,omitzero"`

	wake      chan struct{}
	news      news
	wanted    room.Part // of a take, by the teacher
	offered   room.Model
	transfer  room.Transfer
	switching bool // to the teacher's new backbone
}

// news is what the latest visit came to.
type news struct {
	// Status is "joining", "in", "waiting", "refused" or "closed".
	Status string `json:"status"`
	// Message says why the pupil waits or is refused, or why a take is not taken.
	Message string `json:"message"`
}

type seatState struct {
	news
	Code   room.Code       `json:"code"`
	Name   string          `json:"name"`
	Handed map[string]bool `json:"handed"`
	Model  *room.Model     `json:"model"`
}

func (d *desk) seatState() *seatState {
	v := d.seat
	if v == nil {
		return nil
	}
	st := &seatState{v.news, v.Code, v.Name, v.Handed, nil}
	if v.Model.ID != "" {
		st.Model = &v.Model
	}
	return st
}

func (v *seat) record() project.Records { return recordOf(seatKey, v) }

// joinRoom asks to be let in, and starts a project with the teacher's
// activities. It takes the place of the project of any earlier room.
func (s *Studio) joinRoom(ctx context.Context, args struct{ Code, Name string }) (err error) {
	v := &seat{versioned: versioned{roomVersion}, Handed: map[string]bool{}}
	if v.Code, err = room.ParseCode(args.Code); err != nil {
		return err
	}
	if v.Name, err = cleanNickname(args.Name); err != nil {
		return err
	}
	// If an answer is lost, the next try is the same guest's, and finds the nickname its own.
	s.update(ctx, func() {
		s.guestKey = cmp.Or(s.guestKey, room.NewKey())
		v.Key = s.guestKey
	})
	answer, _, err := s.call(ctx, v, room.Pack(room.Visit{Name: v.Name}, nil))
	if err != nil {
		return err
	}
	if answer.Refusal != "" {
		return errors.New(answer.Refusal)
	}
	p := project.New("Room "+string(v.Code), answer.Lesson.Recipe)
	if p.Teaching = following(p.Teaching, answer.Lesson); p.Validate() != nil {
		return errors.New("the teacher's lesson makes no sense to this page; reload it")
	}
	var earlier *desk
	err = s.change(ctx, func() error {
		earlier = s.desk
		if err := s.adopt(project.NewID(), p, v.record()); err != nil {
			return err
		}
		if s.guestKey = ""; earlier.seat == nil {
			return nil
		}
		return s.deleteProject(identified{earlier.folder.Name})
	})
	if err == nil && earlier.seat != nil {
		s.sayFarewell(earlier.seat)
	}
	return err
}

func (s *Studio) call(ctx context.Context, v *seat, call []byte) (room.Answer, []byte, error) {
	answer, err := s.browser.CallRoom(ctx, v.Code, v.Key, call)
	if err != nil {
		return room.Answer{}, nil, err
	}
	return room.Unpack[room.Answer](answer)
}

// handIn has every take so far go to the teacher, now or as soon as it can.
func (s *Studio) handIn(none) error {
	d, v := s.desk, s.desk.seat
	if v == nil {
		return errNoSeat
	}
	for _, take := range d.Takes {
		if _, handed := v.Handed[take.ID]; !handed {
			v.Handed[take.ID] = false
		}
	}
	d.folder.Write(v.record())
	select {
	case v.wake <- struct{}{}:
	default:
	}
	return nil
}

// chooseModel has the class's model answer, or the one that the pupil's own takes make.
func (s *Studio) chooseModel(args struct{ Class bool }) error {
	d := s.desk
	if !args.Class {
		d.useOwnModel()
		return nil
	}
	file, err := d.folder.Read(classModelKey)
	if err != nil {
		return err
	}
	if file == nil {
		return errors.New("the teacher has sent no model yet; use your own")
	}
	return s.useClassModel(file)
}

func (s *Studio) useClassModel(file []byte) error {
	m, err := s.desk.DecodeModel(file)
	if err != nil {
		return err
	}
	return s.install(m, project.Imported)
}

func (d *desk) useOwnModel() {
	if d.Model.Origin == project.Imported {
		records := project.Records{}
		d.dropModel(records)
		d.Revision++
		d.retrain()
		d.save(records)
	}
}

// leaveRoom erases all of the room from this browser, whether or not the teacher can be told.
func (s *Studio) leaveRoom(ctx context.Context, _ none) error {
	var v *seat
	if err := s.change(ctx, func() error {
		if v = s.desk.seat; v == nil {
			return errNoSeat
		}
		s.stopSource()
		return errors.Join(s.deleteProject(identified{s.desk.folder.Name}), s.shelf.Flush())
	}); err != nil {
		return err
	}
	s.sayFarewell(v)
	return nil
}

// sayFarewell tells the teacher that a seat has been erased. It is called without the lock.
func (s *Studio) sayFarewell(v *seat) {
	ctx, cancel := context.WithTimeout(s.ctx, farewell)
	defer cancel()
	_, _, _ = s.call(ctx, v, room.Pack(room.Visit{Leaving: true}, nil)) // else the teacher sees the pupil as away
}
