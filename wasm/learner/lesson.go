package learner

import (
	"slices"

	"egolens/wasm/project"
)

// cut is the part of a take that is taught from.
type cut struct {
	take       string
	start, end float64
	// room is "" for the take as it was recorded, and otherwise says where it is moved to.
	room string
}

func cutOf(take project.Take) cut { return cut{take: take.ID, start: take.Start, end: take.End} }

// lesson is all that a model learns from one take.
type lesson struct {
	cut
	activity string // its ID
	drawn    bool
	// person is the performer, in a project that has enough of them to hold one out.
	person string
}

// Same reports whether two teachings make the same model, whatever their activities are called.
func Same(a, b project.Teaching) bool {
	return a.Recipe == b.Recipe && slices.Equal(lessons(a), lessons(b))
}

// lessons returns one lesson for each take, in order, then one for each that is moved.
func lessons(t project.Teaching) []lesson {
	people := byPerson(t.Takes)
	all := make([]lesson, len(t.Takes))
	for i, take := range t.Takes {
		all[i] = lesson{cut: cutOf(take), activity: take.Activity, drawn: take.Drawn}
		if people {
			all[i].person = person + take.Performer
		}
	}
	move := planMove(t)
	room := move.room()
	for _, i := range move.moved {
		moved := all[i]
		moved.room = room
		all = append(all, moved)
	}
	return all
}

// person starts a group's name, so that takes with no performer form a group too.
const person = "by "

// byPerson reports whether two activities each have two named performers.
// With fewer, a model without one person could not be scored on them.
func byPerson(takes []project.Take) bool {
	first, shared := map[string]string{}, map[string]bool{}
	for _, take := range takes {
		switch other := first[take.Activity]; {
		case other == "":
			first[take.Activity] = take.Performer
		case take.Performer != "" && take.Performer != other:
			shared[take.Activity] = true
		}
	}
	return len(shared) >= 2
}
