// Package room is the protocol between a Studio and its guests: pupils'
// browsers, or a phone that lends its camera.
//
// The Studio is the room's [Host]. It keeps a socket to the server's relay,
// which passes on each guest's call and brings back the answer. All that a room
// is lives in the host's browser. The relay knows only the [Door], which the
// host sends on each connection, so a restart of the server loses nothing.
//
// A pupil's calls are [Visit]s, and each says all that the teacher needs to
// know, as each [Answer] does for the pupil. So neither side minds a call that
// was lost or repeated.
package room

import (
	"errors"
	"time"

	"egolens/shared/feature"
)

// Version changes whenever a message does.
const Version = 2

// The limits of a room.
const (
	// MaxGuests is how many guests a room admits.
	MaxGuests = 100
	// MaxCall is the bytes of a call or an answer. A guest who is not admitted may send MaxKnock.
	MaxCall  = 512 << 10
	MaxKnock = 64 << 10
	// Lifetime is how long a code works unless its host renews it.
	Lifetime = 24 * time.Hour
)

// A host repeats its door every Heartbeat, and the relay answers. Either side
// gives up on the other, and a guest on its call, after Patience.
const (
	Heartbeat = 10 * time.Second
	Patience  = 30 * time.Second
)

// Why the relay may refuse a call.
var (
	ErrUnknown  = errors.New("no room is open with this code; check it against the screen that shows it")
	ErrClosed   = errors.New("this room has closed; ask for the code of a new one")
	ErrAway     = errors.New("the Studio that opened this room is not answering; it must be open in the teacher's browser")
	ErrTooLarge = errors.New("the message is larger than a room takes; reload the page")
)

// Conn carries whole messages. Send is safe for concurrent use, and Close makes a waiting Receive fail.
type Conn interface {
	Send(message []byte)
	Receive() ([]byte, error)
	Close()
}

// Door is all that the relay knows of a room.
type Door struct {
	// Guests are those admitted. Anyone else with the code can only knock.
	Guests []GuestID `json:"guests"`
	// Spec lets the guests use the extractor, with this spec's network alone. If it is zero they get no extraction.
	Spec   feature.Spec `json:"spec,omitzero"`
	Closed bool         `json:"closed"`
}

// Envelope heads each message between a host and the relay.
type Envelope struct {
	// Key and Door come from the host. The relay replies to them with an
	// envelope that has no Call, and says so if the door is Closed.
	Key     Key    `json:"key,omitzero"`
	Door    *Door  `json:"door,omitzero"`
	Closed  bool   `json:"closed,omitzero"`
	Refusal string `json:"refusal,omitzero"`
	// Call numbers a Guest's call, and the host's answer to it. Either is the message's data.
	Call  int     `json:"call,omitzero"`
	Guest GuestID `json:"guest,omitzero"`
}
