package classroom

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"egolens/shared/room"
	"egolens/wasm/clock"
	"egolens/wasm/project"
)

// MaxNickname is the characters of a pupil's name.
const MaxNickname = 24

// pupil is a guest whom the teacher's browser has let in. Its exported fields are stored.
type pupil struct {
	ID   room.GuestID `json:"id"`
	Name string       `json:"name"`
	// Received holds the IDs of the takes that have come from the pupil's device
	// and are still on it. One that the teacher deletes stays, so as not to be asked for again.
	Received []string `json:"received,omitzero"`
	// Stranded holds those received before the pupil left, which erased them from the device.
	Stranded []string `json:"stranded,omitzero"`
	// Taught says that some take has been received, so that a model may have learnt from it.
	Taught bool `json:"taught,omitzero"`
	Left   bool `json:"left,omitzero"`

	heard    float64
	seen     lastVisit
	transfer room.Transfer
}

// lastVisit is what a pupil's latest visit showed.
type lastVisit struct {
	here  bool
	owed  int // takes that are handed in and have yet to arrive
	model string
}

// handedIn reports whether a take came from one of the pupil's devices.
func (p *pupil) handedIn(take project.Take) bool {
	return slices.Contains(p.Received, take.ID) || slices.Contains(p.Stranded, take.ID)
}

// performed also counts a take that was recorded at the teacher's computer under the pupil's nickname.
func (p *pupil) performed(take project.Take) bool {
	return p.handedIn(take) || strings.EqualFold(take.Performer, p.Name)
}

func (r *Room) pupil(id room.GuestID) *pupil {
	if i := slices.IndexFunc(r.Pupils, func(p *pupil) bool { return p.ID == id }); i >= 0 {
		return r.Pupils[i]
	}
	return nil
}

// answer replies to a visit. A room that has closed gives no answer.
func (r *Room) answer(ctx context.Context, guest room.GuestID, call []byte) (reply []byte) {
	visit, data, err := room.Unpack[room.Visit](call)
	if err == nil {
		err = r.monitor.Try(ctx, func() error {
			if visit.Leaving {
				reply = room.Pack(r.seeOff(guest, visit), nil)
				return nil
			}
			p, err := r.admit(guest, visit.Name)
			if err == nil {
				reply = room.Pack(r.attend(p, visit, data))
			}
			return err
		})
	}
	if err != nil && ctx.Err() == nil {
		return room.Pack(room.Answer{Refusal: err.Error()}, nil)
	}
	return reply
}

// admit returns the pupil who visits, and lets in one who is new.
func (r *Room) admit(guest room.GuestID, nickname string) (*pupil, error) {
	p := r.pupil(guest)
	switch {
	case slices.Contains(r.Removed, guest):
		return nil, errors.New("the teacher has removed you from this room, and erased what you handed in")
	case clock.Now() > r.Expires:
		return nil, errors.New("this room's code has expired; ask the teacher to renew it")
	case p != nil && p.Left:
		return nil, errors.New("the teacher has freed your nickname for another device; leave, and join again")
	case p != nil:
		return p, nil
	case r.Locked:
		return nil, errors.New("this room is locked; ask the teacher to unlock it")
	}
	return r.enrol(guest, nickname)
}

// enrol lets a guest in under a nickname. Scores hold people out by name, so
// no two may share one, and whoever has left comes back as the same pupil.
func (r *Room) enrol(guest room.GuestID, nickname string) (*pupil, error) {
	name, err := cleanNickname(nickname)
	if err != nil {
		return nil, err
	}
	p := &pupil{ID: guest, Name: name}
	i := slices.IndexFunc(r.Pupils, func(p *pupil) bool { return strings.EqualFold(p.Name, name) })
	switch {
	case i >= 0 && r.Pupils[i].Left:
		p = r.Pupils[i]
		p.ID, p.Left = guest, false
	case i >= 0:
		return nil, fmt.Errorf("someone here is called %s already; choose another nickname. If that is you, leave on your other device, or ask the teacher to free the nickname", name)
	case len(r.Pupils) >= room.MaxGuests:
		return nil, fmt.Errorf("this room has %d pupils, which is its limit; ask the teacher to make space", room.MaxGuests)
	default:
		// One who has performed at the teacher's computer is the same person, as one who comes back is.
		for _, take := range r.project.Project().Takes {
			if p.performed(take) {
				p.Name, p.Stranded = take.Performer, append(p.Stranded, take.ID)
			}
		}
		r.Pupils = append(r.Pupils, p)
	}
	r.save()
	return p, nil
}

// cleanNickname tidies the spaces, and drops the characters that would turn the text around it back to front.
func cleanNickname(name string) (string, error) {
	name = strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	}), " ")
	if !strings.ContainsFunc(name, unicode.IsGraphic) || utf8.RuneCountInString(name) > MaxNickname {
		return "", fmt.Errorf("a nickname has from 1 to %d characters; choose another", MaxNickname)
	}
	return name, nil
}

// seeOff takes a pupil's last visit, even after the code has expired. Its answer has a Problem until all that it changed is stored.
func (r *Room) seeOff(guest room.GuestID, visit room.Visit) room.Answer {
	if p := r.pupil(guest); p != nil && !p.Left {
		r.withdraw(p, visit.Takes)
		r.letGo(p)
		r.monitor.Publish()
	}
	return room.Answer{Problem: r.storageProblem()}
}

// letGo ends a pupil's admission. What was handed in stays until the room closes,
// except for takes whose vectors the pupil can no longer send.
func (r *Room) letGo(p *pupil) {
	before := r.project.Project().Teaching
	next := before.Without(func(take project.Take) bool { return p.handedIn(take) && r.awaits(take) })
	if len(next.Takes) < len(before.Takes) {
		r.project.Apply(next, nil)
	}
	p.Left, p.seen, p.transfer = true, lastVisit{}, room.Transfer{}
	p.Stranded, p.Received = append(p.Stranded, p.Received...), nil
	r.Pupils = slices.DeleteFunc(r.Pupils, func(p *pupil) bool { return p.Left && !p.Taught })
	r.save()
}

// attend takes what a pupil brings, and returns the answer with its data.
func (r *Room) attend(p *pupil, visit room.Visit, data []byte) (answer room.Answer, part []byte) {
	lesson, seen := r.project.Project(), p.seen
	// The relay must hear of a new backbone before any pupil does.
	if r.spec != lesson.Recipe.Spec {
		r.spec = lesson.Recipe.Spec
		r.setDoor()
	}
	answer.Lesson.Recipe = lesson.Recipe
	for _, a := range lesson.Activities {
		answer.Lesson.Activities = append(answer.Lesson.Activities, room.Activity{ID: a.ID, Name: a.Name, Colour: a.Colour, Description: a.Description, Everyday: a.Everyday})
	}
	owed := r.collect(p, visit, data, &answer)
	if problem := r.storageProblem(); problem != "" {
		// Until it is on the disk, a take is not received: a reload would lose it.
		answer.Received, answer.Wanted, answer.Problem = nil, room.Part{}, problem
	}
	p.heard, p.seen = clock.Now(), lastVisit{true, owed, visit.Model}
	if p.seen != seen {
		r.monitor.Publish()
	}
	answer.Model, part = r.offer(p, visit.Wanted)
	return answer, part
}

func (r *Room) storageProblem() string {
	if unsaved, _ := r.project.Folder().Unsaved(); unsaved > 0 {
		return "the teacher's browser has no room to save; this page tries again until it has"
	}
	return ""
}
