// Package practice draws figures doing a few activities. It is the footage of
// the demo, of the Studio's practice source and of the tests, and whatever shows
// it should say that it is drawn.
package practice

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
)

// Activity is something that a figure does. Its value is its label.
type Activity string

// The activities.
const (
	Waving     Activity = "waving"
	Jumping    Activity = "jumping jacks"
	Squatting  Activity = "squatting"
	Stretching Activity = "stretching"
	Standing   Activity = "standing still"
	Clapping   Activity = "clapping"
	Drinking   Activity = "drinking"
)

// Activities are those of the demo, with Standing last.
var Activities = []Activity{Waving, Jumping, Squatting, Stretching, Standing}

// Repertoire is all that a figure can do.
var Repertoire = []Activity{Waving, Jumping, Squatting, Stretching, Clapping, Drinking, Standing}

// otherNames are what people call the activities besides their labels.
var otherNames = map[Activity][]string{
	Waving:     {"wave", "waves", "wave hello"},
	Jumping:    {"jump", "jumping", "jumping jack", "star jump", "star jumps"},
	Squatting:  {"squat", "squats"},
	Stretching: {"stretch", "stretches"},
	Clapping:   {"clap", "claps", "clap hands"},
	Drinking:   {"drink", "drinks", "sip"},
	Standing:   {"do nothing", "doing nothing", "nothing", "stand", "standing", "stand still", "keep still", "still", "rest", "resting", "idle"},
}

// Named returns the activity that a name stands for, in any letter case, or "" if a figure cannot do that.
func Named(name string) Activity {
	name = strings.ToLower(name)
	for _, activity := range Repertoire {
		if name == string(activity) || slices.Contains(otherNames[activity], name) {
			return activity
		}
	}
	return ""
}

// Figure numbers a drawn person. Each has their own looks, size, pace and place,
// and the same ones every time.
type Figure int

// Draw fills dst, which may have any size, with the figure in their scene at t
// seconds into an activity. The figure fits whole unless dst is taller than it
// is wide. An unknown activity is drawn as Standing.
func (f Figure) Draw(dst *image.RGBA, activity Activity, t float64) {
	random := rand.New(rand.NewPCG(uint64(f), 0x65676f6c656e73))
	person := newPerson(int(f), random)
	canvas := newCanvas(dst)
	if f%2 == 0 {
		drawRoom(canvas, random)
	} else {
		drawPark(canvas, random)
	}
	person.draw(canvas, poseAt(activity, person.pace*t+person.phase))
}

func between(random *rand.Rand, low, high float64) float64 { return low + (high-low)*random.Float64() }

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
