package studio

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"egolens/shared/room"
	"egolens/wasm/project"
)

// maxNickname is the characters of a pupil's name.
const maxNickname = 24

// pupil is a guest whom the teacher's browser has let in. Its exported fields are stored.
type pupil struct {
	ID   room.GuestID `json:"id"`
	Name string       `json:"name"`
	// Takes holds the ID of each take received, with the backbone of its
	// vectors. One that the teacher deletes stays, so as not to be asked for again.
	Takes map[string]string `json:"takes"`
	// Stranded holds those received before the pupil left, which erased them from the device.
	Stranded []string `json:"stranded,omitzero"`
	Left     bool     `json:"left,omitzero"`

	heard    float64
	seen     sighting
	transfer room.Transfer
}

// sighting is what a pupil's latest visit showed.
type sighting struct {
	here  bool
	owed  int // takes that are handed in and have yet to arrive
	model string
}

func (p *pupil) owns(take project.Take) bool {
	return p.Takes[take.ID] != "" || slices.Contains(p.Stranded, take.ID)
}

func (p *pupil) hasHandedIn() bool { return len(p.Takes)+len(p.Stranded) > 0 }

func (r *classRoom) pupil(id room.GuestID) *pupil {
	if i := slices.IndexFunc(r.Pupils, func(p *pupil) bool { return p.ID == id }); i >= 0 {
		return r.Pupils[i]
	}
	return nil
}

// answerVisit is called without the lock.
func (s *Studio) answerVisit(d *desk, guest room.GuestID, call []byte) (reply []byte) {
	visit, data, err := room.Unpack[room.Visit](call)
	if err == nil {
		err = s.look(d.ctx, func() error {
			p, err := d.admit(guest, visit)
			if err != nil {
				return err
			}
			seen, revision := p.seen, d.Revision
			if visit.Leaving {
				reply = room.Pack(room.Answer{}, nil)
				d.letGo(p)
			} else {
				reply = room.Pack(s.attend(d, p, visit, data))
			}
			if visit.Leaving || p.seen != seen || d.Revision != revision {
				s.publish()
			}
			return nil
		})
	}
	// A project that has closed gives no answer.
	if err != nil && d.ctx.Err() == nil {
		return room.Pack(room.Answer{Refusal: err.Error()}, nil)
	}
	return reply
}

// admit returns the pupil who visits, and lets in one who is new.
func (d *desk) admit(guest room.GuestID, visit room.Visit) (*pupil, error) {
	r := d.room
	p := r.pupil(guest)
	switch {
	case slices.Contains(r.Removed, guest):
		return nil, errors.New("the teacher has removed you from this room, and erased what you handed in")
	case now() > r.Expires:
		return nil, errors.New("this room's code has expired; ask the teacher to renew it")
	case p == nil && visit.Leaving || p != nil && p.Left:
		return nil, errors.New("you have left this room; reload the page to join again")
	case p != nil:
		return p, nil
	case r.Locked:
		return nil, errors.New("this room is locked; ask the teacher to unlock it")
	}
	return d.enrol(guest, visit.Name)
}

// enrol lets a guest in under a nickname. Scores hold people out by name, so
// no two may share one, and whoever has left comes back as the same pupil.
func (d *desk) enrol(guest room.GuestID, nickname string) (*pupil, error) {
	r := d.room
	name, err := cleanNickname(nickname)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(r.Pupils, func(p *pupil) bool { return strings.EqualFold(p.Name, name) })
	switch {
	case i >= 0 && r.Pupils[i].Left:
		p := r.Pupils[i]
		return p, d.changeRoom(func(*classRoom) { p.ID, p.Left = guest, false })
	case i >= 0 || slices.ContainsFunc(d.Takes, func(take project.Take) bool { return strings.EqualFold(take.Performer, name) }):
		return nil, fmt.Errorf("someone here is called %s already; choose another nickname. If that is you, leave on your other device, or have the teacher remove it", name)
	case len(r.Pupils) >= room.MaxGuests:
		return nil, fmt.Errorf("this room has %d pupils, which is its limit; ask the teacher to make space", room.MaxGuests)
	}
	p := &pupil{ID: guest, Name: name, Takes: map[string]string{}}
	return p, d.changeRoom(func(r *classRoom) { r.Pupils = append(r.Pupils, p) })
}

// cleanNickname tidies the spaces, and drops the characters that would turn the text around it back to front.
func cleanNickname(name string) (string, error) {
	name = strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	}), " ")
	if !strings.ContainsFunc(name, unicode.IsGraphic) || utf8.RuneCountInString(name) > maxNickname {
		return "", fmt.Errorf("a nickname has from 1 to %d characters; choose another", maxNickname)
	}
	return name, nil
}

// letGo ends a pupil's admission. What was handed in stays until the room closes.
func (d *desk) letGo(p *pupil) {
	p.Left, p.seen, p.transfer = true, sighting{}, room.Transfer{}
	p.Stranded = append(p.Stranded, slices.Sorted(maps.Keys(p.Takes))...)
	clear(p.Takes)
	_ = d.changeRoom(func(r *classRoom) { // there is a room, as it has a pupil
		r.Pupils = slices.DeleteFunc(r.Pupils, func(p *pupil) bool { return p.Left && !p.hasHandedIn() })
	})
}

// attend takes what a pupil brings, and returns the answer with its data.
func (s *Studio) attend(d *desk, p *pupil, visit room.Visit, data []byte) (answer room.Answer, part []byte) {
	r := d.room
	// The relay must hear of a new backbone before any pupil does.
	if r.spec != d.Recipe.Spec {
		r.spec = d.Recipe.Spec
		r.setDoor()
	}
	answer.Lesson.Recipe = d.Recipe
	for _, activity := range d.Activities {
		answer.Lesson.Activities = append(answer.Lesson.Activities, room.Activity(activity))
	}
	owed := d.collect(p, visit, data, &answer)
	if unsaved, _ := s.shelf.Unsaved(); unsaved > 0 {
		// Until it is on the disk, a take is not received: a reload would lose it.
		answer.Received, answer.Wanted = nil, room.Part{}
		answer.Problem = "the teacher's browser has no room to save; it will be sent when there is"
	}
	p.heard, p.seen = now(), sighting{true, owed, visit.Model}

	if r.Sent.Backbone != d.Recipe.Spec.Backbone {
		return answer, nil
	}
	answer.Model = room.Model{ID: r.Sent.ID, Size: r.Sent.Size}
	if len(p.Stranded) == 0 { // else this may be a classmate who has taken the nickname
		answer.Model.Score = d.scoreOf(p)
	}
	if quality := d.Model.Quality; quality != nil && len(quality.People) > 0 {
		answer.Model.ClassScore = &quality.Accuracy
	}
	if visit.Wanted.ID != r.Sent.ID {
		return answer, nil
	}
	if r.model == nil {
		r.model, _ = d.folder.Read(classModelKey) // the pupil asks again
	}
	return answer, visit.Wanted.Of(r.model)
}

// scoreOf returns how well a pupil's takes were named by a model that had seen none of them, or nil.
func (d *desk) scoreOf(p *pupil) *float64 {
	if quality := d.Model.Quality; quality != nil {
		for _, person := range quality.People {
			if person.Name == p.Name {
				return &person.Accuracy
			}
		}
	}
	return nil
}
