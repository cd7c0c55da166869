package classroom

import (
	"context"
	"errors"
	"time"

	"egolens/shared/room"
	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/clock"
	"egolens/wasm/media"
	"egolens/wasm/monitor"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

const (
	// phoneKey is in the settings, so that a phone that is strapped on need not scan again after a reload.
	phoneKey = "phone.json"
	// phoneSilence is how long a phone may be unheard before it counts as gone, and another may take its place.
	phoneSilence = 3 * time.Second
	// cueWait is how long a phone's call is held while the Studio wants no frames.
	cueWait = time.Second
)

var errNoPhone = errors.New("no phone is sending; keep its page open and its screen on, or scan the code again")

// pairing is the room through which a phone lends its camera.
type pairing struct {
	versioned
	Key     room.Key `json:"key"`
	Expires float64  `json:"expires"`
}

// Phone is a media.Camera that films with the camera of a room's one guest.
type Phone struct {
	monitor *monitor.Monitor
	network Network
	host    *room.Host
	cues    chan struct{}
	shots   chan phoneShot

	guest room.GuestID
	heard time.Time
	state PhoneState
}

type phoneShot struct {
	media.Shot
	aspect float64
}

// PhoneState is what the page shows while a phone is the source.
type PhoneState struct {
	Hosted
	Connected bool `json:"connected"`
}

// OpenPhone waits, for as long as ctx lasts, for whichever phone calls with the code in its state.
func OpenPhone(ctx context.Context, m *monitor.Monitor, network Network, settings storage.Folder) *Phone {
	var paired pairing
	// A record that cannot be read costs only a scan.
	if found, _ := readRecord(settings, phoneKey, &paired); !found || clock.Now() > paired.Expires {
		paired = pairing{versioned{version}, room.NewKey(), expiry()}
		settings.Write(recordOf(phoneKey, paired))
	}
	p := &Phone{monitor: m, network: network, cues: make(chan struct{}), shots: make(chan phoneShot, 1)}
	p.state.Code = paired.Key.Code()
	p.host = &room.Host{Key: paired.Key, Dial: network.DialRelay, Answer: p.answer, Report: p.state.report(ctx, m)}
	m.Go(func() { p.host.Run(ctx) })
	return p
}

// State allows a nil phone.
func (p *Phone) State() *PhoneState {
	if p == nil {
		return nil
	}
	return &p.state
}

// answer takes a call's frames, and holds the call until the next are wanted.
func (p *Phone) answer(ctx context.Context, guest room.GuestID, call []byte) []byte {
	shot, frames, err := room.Unpack[room.Shot](call)
	if err == nil {
		err = p.monitor.Try(ctx, func() error { return p.admit(guest) })
	}
	if err != nil {
		return room.Pack(room.Cue{Refusal: err.Error()}, nil)
	}
	if shot.FirstLen > 0 && shot.FirstLen < len(frames) {
		pair := project.Pair{First: frames[:shot.FirstLen]}
		if shot.Gap > 0 && shot.Gap <= timeline.MaxGap {
			pair.Gap, pair.Second = shot.Gap, frames[shot.FirstLen:]
		}
		select {
		case p.shots <- phoneShot{media.Shot{Pair: pair, Captured: 1000 * clock.Now()}, min(max(shot.Aspect, 0.25), 4)}:
		default:
		}
	}
	select {
	case <-p.cues:
		return room.Pack(room.Cue{Gap: timeline.MinGap}, nil)
	case <-time.After(cueWait):
	case <-ctx.Done():
	}
	return room.Pack(room.Cue{}, nil)
}

func (p *Phone) admit(guest room.GuestID) error {
	if guest != p.guest {
		if time.Since(p.heard) < phoneSilence {
			return errors.New("another phone is this Studio's camera; close its page first")
		}
		p.guest = guest
		p.host.SetDoor(room.Door{Guests: []room.GuestID{guest}})
	}
	p.heard = time.Now()
	p.setConnected(true)
	return nil
}

func (p *Phone) setConnected(connected bool) {
	if p.state.Connected != connected {
		p.state.Connected = connected
		p.monitor.Publish()
	}
}

// Shoot cues the phone, and waits for its frames.
func (p *Phone) Shoot(ctx context.Context, _ wire.Encoding, _ func([]byte)) (media.Shot, error) {
	silence := time.After(phoneSilence)
	for cues := p.cues; ; {
		select {
		case cues <- struct{}{}:
			cues = nil
		case shot := <-p.shots:
			if cues == nil { // else it came too late for an earlier cue
				p.monitor.Go(func() { p.show(ctx, shot) })
				return shot.Shot, nil
			}
		case <-silence:
			p.monitor.Run(ctx, func() { p.setConnected(false) })
			return media.Shot{}, errNoPhone
		case <-ctx.Done():
			return media.Shot{}, ctx.Err()
		}
	}
}

// show plays both frames, as they are all that the page sees of the phone's picture.
func (p *Phone) show(ctx context.Context, shot phoneShot) {
	// A frame that is not shown leaves the last one standing.
	_ = p.network.ShowFrame(ctx, shot.First, shot.aspect)
	if shot.Second != nil && clock.Sleep(ctx, timeline.MinGap) == nil {
		_ = p.network.ShowFrame(ctx, shot.Second, shot.aspect)
	}
}
