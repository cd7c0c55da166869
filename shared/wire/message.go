// Package wire is the binary protocol between an extractor and its clients.
//
// Each websocket message is one protocol message: the version byte, a kind
// byte, then the fields in the order in which their struct declares them.
// Numbers are little-endian; text and bytes follow their length as a uint32.
// A spec or a map travels as JSON text.
//
// The extractor speaks first, with a Status that grants credits. A Request
// spends one, and the Result or Failure with its ID gives it back. Replies may
// come in any order. A file source waits for a credit, so it loses nothing; a
// live source skips the sample, so it never builds a queue.
package wire

import (
	"fmt"
	"time"

	"egolens/shared/feature"
)

// Version changes whenever a message's layout does.
const Version = 3

// MaxMessage is the largest message, in bytes, that either side accepts.
const MaxMessage = 1 << 20

// The extractor pings every Heartbeat, and gives up on a client that has sent
// nothing, not even a pong, for Silence. A client gives up on an extractor that
// owes it a reply and has sent no message for as long.
const (
	Heartbeat = 10 * time.Second
	Silence   = 45 * time.Second
)

// Message is a Status, a Request, a Result or a Failure.
type Message interface {
	kind() kind
	fields(c *codec)
}

type kind byte

const (
	statusKind kind = iota + 1
	requestKind
	resultKind
	failureKind
)

// Status opens a connection. It is sent again whenever it changes, and with
// each Heartbeat while a request awaits its reply.
type Status struct {
	// Credits is how many requests may await their replies at once.
	Credits uint32
	// Devices says what each backbone that has loaded runs on.
	Devices map[string]string
	// Notice says what the extractor is waiting for, such as a download.
	Notice string
	// Downloads describes the weights of each tower.
	Downloads map[feature.Tower]Download
}

// Request asks for the vector of one sample, or of a phrase.
type Request struct {
	ID   uint32 // never 0
	Spec feature.Spec
	// Live requests come first, but leave a share of the time to takes, files and imports.
	Live bool
	// Background requests come last, and get only a small share of a busy extractor. The field
	// is not sent: once a request has waited its turn in one queue, it need not wait in the next.
	Background bool
	// Raw says that the frames are feature.Pictures. Otherwise they are JPEG.
	Raw bool
	// Half asks for the vector in 16-bit floats, which halves the reply.
	Half bool
	// Compact asks for the smallest reply, for a crowded network: the vector in about
	// 3 bits a value, whatever Half says, and the flow picture at a reduced size.
	Compact bool
	// WantFlow asks for the flow picture too.
	WantFlow bool
	// Gap is the seconds from First to Second.
	Gap float64
	// Second is empty for a photo, or for a frame with no successor. Its motion is then zero.
	First, Second []byte
	// Phrase, if not empty, takes the place of the frames. The spec must be feature.Words.
	// Someone is waiting for it, so it goes with the live requests.
	Phrase string
}

// Urgent reports whether the request goes ahead of takes, files and imports.
func (r *Request) Urgent() bool { return r.Live || r.Phrase != "" }

// Validate reports why no extractor could answer the request, whatever its frames.
func (r *Request) Validate() error {
	switch {
	case r.Phrase == "":
		return r.Spec.Validate()
	case r.Spec != feature.Words:
		return fmt.Errorf("a phrase has no vector of %s; ask for %s", r.Spec, feature.Words)
	}
	return feature.CheckPhrase(r.Phrase)
}

// Result answers a Request.
type Result struct {
	ID uint32
	// Rate is this client's fair share of the extractor, in live samples a
	// second. A client that stays under it meets no queue.
	Rate float64
	// Took is the seconds that the request spent in the extractor.
	Took float64
	// Half and Compact say how Vector travels, as in the Request.
	Half, Compact bool
	Vector        []float32
	// Flow is the flow picture as JPEG, if it was asked for.
	Flow []byte
}

// Failure answers a Request that gave no vector. Its ID is 0 when the message
// could not be read far enough to tell.
type Failure struct {
	ID uint32
	// Reason names the cause and the remedy.
	Reason string
	// Missing names the tower whose weights the extractor lacks, if that is the cause.
	Missing feature.Tower
}

func (f *Failure) Error() string { return f.Reason }

func (*Status) kind() kind  { return statusKind }
func (*Request) kind() kind { return requestKind }
func (*Result) kind() kind  { return resultKind }
func (*Failure) kind() kind { return failureKind }

func (s *Status) fields(c *codec) {
	number(c, &s.Credits)
	c.json(&s.Devices)
	c.text(&s.Notice)
	c.json(&s.Downloads)
}

func (r *Request) fields(c *codec) {
	number(c, &r.ID)
	c.json(&r.Spec)
	number(c, &r.Live)
	number(c, &r.Raw)
	number(c, &r.Half)
	number(c, &r.Compact)
	number(c, &r.WantFlow)
	number(c, &r.Gap)
	c.bytes(&r.First)
	c.bytes(&r.Second)
	c.text(&r.Phrase)
}

func (r *Result) fields(c *codec) {
	number(c, &r.ID)
	number(c, &r.Rate)
	number(c, &r.Took)
	number(c, &r.Half)
	number(c, &r.Compact)
	if r.Compact {
		c.compactVector(&r.Vector)
	} else {
		c.vector(&r.Vector, r.Half)
	}
	c.bytes(&r.Flow)
}

func (f *Failure) fields(c *codec) {
	number(c, &f.ID)
	c.text(&f.Reason)
	c.text((*string)(&f.Missing))
}
