package learner

import (
	"slices"

	"egolens/wasm/project"
)

// cut is the part of a take that is taught from.
type cut struct {
	take       string
	start, end float64
	// scene is "" for the take as it was recorded, and otherwise names the scene that it is moved to.
	scene string
}

func cutOf(take project.Take) cut { return cut{take: take.ID, start: take.Start, end: take.End} }

// labelledTake is all that a model learns from one take.
type labelledTake struct {
	cut
	activity string // its ID
	drawn    bool
	// person is the performer, in a project that has enough of them to hold one out.
	person string
}

// Same reports whether two teachings make the same model, whatever their activities are called.
func Same(a, b project.Teaching) bool {
	noneA, _ := a.None()
	noneB, _ := b.None()
	return a.Recipe == b.Recipe && noneA.ID == noneB.ID && slices.Equal(labelledTakes(a), labelledTakes(b))
}

// labelledTakes returns each take, in order, and then the copies that are moved to a new scene.
func labelledTakes(t project.Teaching) []labelledTake {
	people := byPerson(t.Takes)
	all := make([]labelledTake, len(t.Takes))
	for i, take := range t.Takes {
		all[i] = labelledTake{cut: cutOf(take), activity: take.Activity, drawn: take.Drawn}
		if people {
			all[i].person = person + take.Performer
		}
	}
	move := planMove(t)
	scene := move.scene()
	for _, i := range move.moved {
		moved := all[i]
		moved.scene = scene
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
