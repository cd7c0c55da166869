package classroom

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/recipes"
	"egolens/shared/room"
	"egolens/wasm/clock"
	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

// awaySeconds without a visit mark a pupil as away.
const awaySeconds = 10

// Room is the teacher's side of a room.
type Room struct {
	roomRecord

	monitor *monitor.Monitor
	project Project
	stop    context.CancelFunc // ends the answering of visits
	host    *room.Host
	hosted  Hosted
	spec    feature.Spec // as the door has it
	expired bool
	model   []byte // the file of Sent, once a pupil has asked for it
}

// roomRecord is what is stored of a room.
type roomRecord struct {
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
}

// Speedometer measures how many samples a second the extractor makes with a backbone.
type Speedometer func(ctx context.Context, backbone string) (float64, error)

// NewRoom returns the project and the record of a room for so many pupils. The
// project has the activities of another, whose ID is from, and a backbone that can serve them all.
// One with words keeps their network however slow it is, as no other knows its activities.
func NewRoom(ctx context.Context, speed Speedometer, like project.Project, from string, pupils int) (project.Project, project.Records, error) {
	if pupils < 1 || pupils > room.MaxGuests {
		return project.Project{}, nil, fmt.Errorf("a room holds from 1 to %d pupils; split a larger class between two computers", room.MaxGuests)
	}
	r := roomRecord{versioned: versioned{version}, Key: room.NewKey(), Expires: expiry(), From: from, Size: pupils}
	backbones := []string{like.Recipe.Spec.Backbone}
	if !like.Recipe.UsesWords() {
		backbones = slices.Compact(append(backbones, feature.Fastest))
	}
	if err := r.chooseBackbone(ctx, speed, backbones); err != nil {
		return project.Project{}, nil, err
	}
	p := project.New("Room "+string(r.Key.Code()), recipes.DefaultVideo().Switch(r.Backbone))
	p.Activities = slices.Clone(like.Activities)
	for i := range p.Activities {
		p.Activities[i].None = false // pupils' short takes make no model along time
	}
	return p, r.record(), nil
}

// chooseBackbone takes the first that can serve the room, or else the fastest
// that works: without a network, only those downloaded before do.
func (r *roomRecord) chooseBackbone(ctx context.Context, measure Speedometer, backbones []string) (err error) {
	for _, name := range backbones {
		var speed float64
		if speed, err = measure(ctx, name); errors.As(err, new(*outcome.Cancelled)) {
			return err
		}
		if speed > r.Speed {
			r.Backbone, r.Speed = name, speed
		}
		if r.Speed >= float64(r.Size*link.Lively) {
			break
		}
	}
	if r.Backbone == "" {
		return err
	}
	return nil
}

func (r *roomRecord) record() project.Records { return recordOf(roomKey, r) }

// HasRoom reports whether a project's folder is that of a teacher's room.
func HasRoom(folder storage.Folder) bool { return folder.Has(roomKey) }

// OpenRoom keeps a project's room open on the relay for as long as ctx lasts.
// It returns nil if the project has none.
func OpenRoom(ctx context.Context, m *monitor.Monitor, network Network, p Project) (*Room, error) {
	r := &Room{monitor: m, project: p}
	if found, err := readRecord(p.Folder(), roomKey, &r.roomRecord); !found {
		return nil, err
	}
	if err := r.upgrade(); err != nil {
		return nil, err
	}
	ctx, r.stop = context.WithCancel(ctx)
	r.hosted.Code, r.spec, r.expired = r.Key.Code(), p.Project().Recipe.Spec, clock.Now() > r.Expires
	r.host = &room.Host{
		Key:    r.Key,
		Dial:   network.DialRelay,
		Report: r.hosted.report(ctx, m),
		Answer: func(_ context.Context, guest room.GuestID, call []byte) []byte { return r.answer(ctx, guest, call) },
	}
	r.setDoor()
	m.Go(func() { r.host.Run(m.Context()) })
	m.Go(func() {
		for clock.Sleep(ctx, pollSeconds) == nil {
			m.Run(ctx, r.watchClock)
		}
		// A project with a room closes only with the Studio, or because it has been erased.
		m.Run(m.Context(), func() { r.host.SetDoor(room.Door{Closed: true}) })
	})
	return r, nil
}

// watchClock notices the end of the code, and pupils who have fallen silent.
func (r *Room) watchClock() {
	changed := !r.expired && clock.Now() > r.Expires
	if changed {
		r.expired = true
		r.setDoor()
	}
	for _, p := range r.Pupils {
		if p.seen.here && clock.Now() > p.heard+awaySeconds {
			p.seen.here, changed = false, true
		}
	}
	if changed {
		r.monitor.Publish()
	}
}

func (r *Room) setDoor() {
	door := room.Door{Spec: r.spec}
	for _, p := range r.Pupils {
		if !p.Left && !r.expired {
			door.Guests = append(door.Guests, p.ID)
		}
	}
	r.host.SetDoor(door)
}

// save stores the room, and tells the relay who is in it.
func (r *Room) save() {
	r.project.Folder().Write(r.record())
	r.setDoor()
}
