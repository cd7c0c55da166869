package studio

import (
	"context"
	"errors"
	"time"

	"egolens/shared/room"
	"egolens/shared/timeline"
	"egolens/wasm/project"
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

// phoneCamera is the camera of a room's one guest. The Studio's lock guards guest, heard and state.
type phoneCamera struct {
	studio *Studio
	host   *room.Host
	cues   chan struct{}
	shots  chan phoneShot

	guest room.GuestID
	heard time.Time
	state phoneState
}

type phoneShot struct {
	Shot
	aspect float64
}

type phoneState struct {
	relayStatus
	Code      room.Code `json:"code"`
	Connected bool      `json:"connected"`
}

func (src *source) phoneState() *phoneState {
	if src == nil || src.phone == nil {
		return nil
	}
	return &src.phone.state
}

// usePhone makes the source whichever phone calls with the code in the state.
func (s *Studio) usePhone(none) error {
	if s.source.phoneState() != nil {
		return nil
	}
	settings := s.shelf.Folder(settingsFolder)
	paired, _ := readRecord[pairing](settings, phoneKey) // one that cannot be read costs only a scan
	if paired == nil || now() > paired.Expires {
		paired = &pairing{versioned{roomVersion}, room.NewKey(), expiry()}
		settings.Write(recordOf(phoneKey, paired))
	}
	c := &phoneCamera{studio: s, cues: make(chan struct{}), shots: make(chan phoneShot, 1), state: phoneState{Code: paired.Key.Code()}}
	ctx := s.startSource("phone", c)
	s.source.phone = c
	c.host = &room.Host{Key: paired.Key, Dial: s.browser.DialRelay, Answer: c.answer, Report: s.reportTo(ctx, &c.state.relayStatus)}
	s.workers.Go(func() { c.host.Run(ctx) })
	return nil
}

// answer takes a call's frames, and holds the call until the next are wanted.
func (c *phoneCamera) answer(ctx context.Context, guest room.GuestID, call []byte) []byte {
	shot, frames, err := room.Unpack[room.Shot](call)
	if err == nil {
		err = c.studio.look(ctx, func() error { return c.admit(guest) })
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
		case c.shots <- phoneShot{Shot{pair, 1000 * now()}, min(max(shot.Aspect, 0.25), 4)}:
		default:
		}
	}
	select {
	case <-c.cues:
		return room.Pack(room.Cue{Gap: timeline.MinGap}, nil)
	case <-time.After(cueWait):
	case <-ctx.Done():
	}
	return room.Pack(room.Cue{}, nil)
}

func (c *phoneCamera) admit(guest room.GuestID) error {
	if guest != c.guest {
		if time.Since(c.heard) < phoneSilence {
			return errors.New("another phone is this Studio's camera; close its page first")
		}
		c.guest = guest
		c.host.SetDoor(room.Door{Guests: []room.GuestID{guest}})
	}
	c.heard = time.Now()
	c.setConnected(true)
	return nil
}

func (c *phoneCamera) setConnected(connected bool) {
	if c.state.Connected != connected {
		c.state.Connected = connected
		c.studio.publish()
	}
}

// Shoot cues the phone, and waits for its frames.
func (c *phoneCamera) Shoot(ctx context.Context, _ func([]byte)) (Shot, error) {
	silence := time.After(phoneSilence)
	for cues := c.cues; ; {
		select {
		case cues <- struct{}{}:
			cues = nil
		case shot := <-c.shots:
			if cues == nil { // else it came too late for an earlier cue
				c.studio.workers.Go(func() { c.show(ctx, shot) })
				return shot.Shot, nil
			}
		case <-silence:
			_ = c.studio.look(ctx, func() error { c.setConnected(false); return nil }) // a source that has stopped has no state
			return Shot{}, errNoPhone
		case <-ctx.Done():
			return Shot{}, ctx.Err()
		}
	}
}

// show plays both frames, as they are all that the page sees of the phone's picture.
func (c *phoneCamera) show(ctx context.Context, shot phoneShot) {
	// A frame that is not shown leaves the last one standing.
	_ = c.studio.browser.ShowFrame(ctx, shot.First, shot.aspect)
	if shot.Second != nil && sleep(ctx, duration(timeline.MinGap)) == nil {
		_ = c.studio.browser.ShowFrame(ctx, shot.Second, shot.aspect)
	}
}
