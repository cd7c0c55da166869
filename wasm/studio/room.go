package studio

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/room"
	"egolens/wasm/project"
)

const (
	// pupilRate is the samples a second that keep a pupil's live view lively.
	pupilRate = 2
	// fastestBackbone is where a room goes that the project's own cannot serve.
	fastestBackbone = "mobilenetv3"
	// awaySeconds without a visit mark a pupil as away.
	awaySeconds = 10
)

var errNoRoom = errors.New("this project has no room; open one")

// classRoom is the teacher's side of a room. Its exported fields are stored.
type classRoom struct {
	versioned
	Key     room.Key `json:"key"`
	Expires float64  `json:"expires"`
	// From is the ID of the project whose activities the room began with.
	From string `json:"from"`
	// Size is how many pupils the teacher expects, and Speed the samples a
	// second that the extractor made with Backbone when the room opened.
	Size     int            `json:"size"`
	Backbone string         `json:"backbone"`
	Speed    float64        `json:"speed"`
	Locked   bool           `json:"locked"`
	Pupils   []*pupil       `json:"pupils"`
	Removed  []room.GuestID `json:"removed"`
	Sent     sentModel      `json:"sent,omitzero"`

	host    *room.Host
	spec    feature.Spec // as the door has it
	status  relayStatus
	expired bool
	model   []byte // the file of Sent, once a pupil has asked for it
}

// sentModel describes the record classModelKey.
type sentModel struct {
	ID       string `json:"id"`
	Size     int    `json:"size"`
	Backbone string `json:"backbone"`
	Revision int    `json:"revision"`
}

// openRoom starts a project with the open one's activities, and a room for it.
func (s *Studio) openRoom(ctx context.Context, args struct{ Pupils int }) error {
	if args.Pupils < 1 || args.Pupils > room.MaxGuests {
		return fmt.Errorf("a room holds from 1 to %d pupils; open one for each part of a larger class", room.MaxGuests)
	}
	r := &classRoom{versioned: versioned{roomVersion}, Key: room.NewKey(), Expires: expiry(), Size: args.Pupils}
	var own string
	if err := s.look(ctx, func() error {
		if own = s.desk.Recipe.Spec.Backbone; s.desk.room != nil {
			return errors.New("this project has a room already; close that first")
		}
		return nil
	}); err != nil {
		return err
	}
	if err := s.chooseBackbone(ctx, r, slices.Compact([]string{own, fastestBackbone})); err != nil {
		return err
	}
	return s.change(ctx, func() error {
		recipe := model.DefaultVideo()
		recipe.Spec.Backbone = r.Backbone
		p := project.New("Room "+string(r.Key.Code()), recipe)
		p.Activities, r.From = s.desk.Activities, s.desk.folder.Name
		return s.adopt(project.NewID(), p, recordOf(roomKey, r))
	})
}

// chooseBackbone takes the first that can serve the room, or else the fastest
// that works: without a network, only those downloaded before do.
func (s *Studio) chooseBackbone(ctx context.Context, r *classRoom, backbones []string) (err error) {
	for _, name := range backbones {
		var speed float64
		if speed, err = s.browser.Speed(ctx, name); speed > r.Speed {
			r.Backbone, r.Speed = name, speed
		}
		if r.Speed >= float64(r.Size*pupilRate) {
			break
		}
	}
	if r.Backbone == "" {
		return err
	}
	return nil
}

// startHosting keeps a project's room open on the relay for as long as the project is open.
func (s *Studio) startHosting(d *desk) {
	r := d.room
	r.host = &room.Host{
		Key:    r.Key,
		Dial:   s.browser.DialRelay,
		Report: s.reportTo(d.ctx, &r.status),
		Answer: func(_ context.Context, guest room.GuestID, call []byte) []byte { return s.answerVisit(d, guest, call) },
	}
	r.spec, r.expired = d.Recipe.Spec, now() > r.Expires
	r.setDoor()
	ctx, hangUp := context.WithCancel(s.ctx)
	s.workers.Go(func() {
		defer hangUp()
		r.host.Run(ctx)
	})
	s.workers.Go(func() {
		for sleep(d.ctx, pollInterval) == nil {
			_ = s.look(d.ctx, func() error { s.watchClock(r); return nil }) // the loop sees an ended context
		}
		// Whatever erased the room, the relay must hear of it.
		s.mu.Lock()
		defer s.mu.Unlock()
		if d.folder.Has(roomKey) {
			hangUp()
		} else {
			r.host.SetDoor(room.Door{Closed: true})
		}
	})
}

// watchClock notices the end of the code, and pupils who have fallen silent.
func (s *Studio) watchClock(r *classRoom) {
	changed := !r.expired && now() > r.Expires
	if changed {
		r.expired = true
		r.setDoor()
	}
	for _, p := range r.Pupils {
		if p.seen.here && now() > p.heard+awaySeconds {
			p.seen.here, changed = false, true
		}
	}
	if changed {
		s.publish()
	}
}

func (r *classRoom) setDoor() {
	door := room.Door{Spec: r.spec}
	for _, p := range r.Pupils {
		if !p.Left && !r.expired {
			door.Guests = append(door.Guests, p.ID)
		}
	}
	r.host.SetDoor(door)
}

func (r *classRoom) record() project.Records { return recordOf(roomKey, r) }

// changeRoom changes the open project's room, stores it and tells the relay.
func (d *desk) changeRoom(change func(*classRoom)) error {
	if d.room == nil {
		return errNoRoom
	}
	change(d.room)
	d.folder.Write(d.room.record())
	d.room.setDoor()
	return nil
}
