package classroom

import (
	"slices"

	"egolens/shared/room"
)

// RoomState is what the teacher's page shows of a room.
type RoomState struct {
	Hosted
	Locked bool `json:"locked"`
	// Expired says that the code has stopped working, until it is renewed.
	Expired bool `json:"expired"`
	// Size is how many pupils it was opened for, and Rate the samples a second
	// that each would get. Rate is 0 once the backbone is not the one that was measured.
	Size int     `json:"size"`
	Rate float64 `json:"rate"`
	Sent Sent    `json:"sent"`
	// Pupils come in the order of their joining.
	Pupils []PupilState `json:"pupils"`
}

// Sent says which model pupils are given, as against the teacher's present one.
type Sent string

// The models that may have been sent.
const (
	SentNone    Sent = "none"
	SentOlder   Sent = "older"
	SentCurrent Sent = "current"
)

// Presence says whether a pupil's device is calling.
type Presence string

// The kinds of presence.
const (
	Here Presence = "here"
	Away Presence = "away"
	Left Presence = "left"
)

// PupilState is one row of the teacher's list.
type PupilState struct {
	ID     room.GuestID `json:"id"`
	Name   string       `json:"name"`
	Status Presence     `json:"status"`
	// Takes are the pupil's in the project, and Owed those whose vectors are on their way.
	Takes int `json:"takes"`
	Owed  int `json:"owed"`
	// Stranded are those of Takes that leaving erased from the pupil's device, so that they cannot be sent again.
	Stranded int `json:"stranded"`
	// Drawn says that some of the takes show a drawn figure.
	Drawn bool `json:"drawn"`
	// Score says how well a model that saw none of the pupil's takes names them.
	Score    *float64 `json:"score"`
	HasModel bool     `json:"hasModel"`
}

// State allows a nil room.
func (r *Room) State() *RoomState {
	if r == nil {
		return nil
	}
	lesson := r.project.Project()
	state := &RoomState{Hosted: r.hosted, Locked: r.Locked, Expired: r.expired, Size: r.Size, Sent: SentOlder, Pupils: []PupilState{}}
	if r.Backbone == lesson.Recipe.Spec.Backbone {
		state.Rate = min(r.Speed/float64(max(r.Size, 1)), lesson.Recipe.VideoRate())
	}
	switch {
	case !r.hasSent():
		state.Sent = SentNone
	case r.Sent.Revision == lesson.Revision:
		state.Sent = SentCurrent
	}
	for _, p := range r.Pupils {
		row := PupilState{ID: p.ID, Name: p.Name, Status: p.presence(), Owed: p.seen.owed, Score: r.scoreOf(p), HasModel: r.hasSent() && p.seen.model == r.Sent.ID}
		for _, take := range lesson.Takes {
			if !p.performed(take) {
				continue
			}
			row.Takes++
			if row.Drawn = row.Drawn || take.Drawn; !take.Pictures && slices.Contains(p.Stranded, take.ID) {
				row.Stranded++
			}
		}
		state.Pupils = append(state.Pupils, row)
	}
	return state
}

func (p *pupil) presence() Presence {
	switch {
	case p.Left:
		return Left
	case p.seen.here:
		return Here
	}
	return Away
}
