package project

import (
	"fmt"
	"slices"
	"strings"

	"egolens/shared/recipes"
)

// Teaching is what a model is made from, and what undo brings back.
type Teaching struct {
	Recipe     recipes.Recipe `json:"recipe"`
	Activities []Activity     `json:"activities"`
	Takes      []Take         `json:"takes"`
}

// Activity is something to recognise. Models and scores know it by its ID, so it can be renamed.
type Activity struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Description says what the activity looks like, in one way on each line. It counts only while words are on.
	Description string `json:"description,omitzero"`
	// Everyday says that the activity came with the everyday code book, and is not one of the user's own.
	Everyday bool `json:"everyday,omitzero"`
	// None says that the activity's takes show no activity. A project that has such a one learns along time.
	None bool `json:"none,omitzero"`
	// Colour counts from 0, and stays when other activities are deleted.
	Colour int `json:"colour"`
	// Retired says that the teacher of a room has deleted the activity. It stays
	// in a pupil's project for the sake of its takes, and is not recognised.
	Retired bool `json:"retired,omitzero"`
}

// Clone returns a copy to edit. Its slices are never nil.
func (t Teaching) Clone() Teaching {
	t.Activities = append([]Activity{}, t.Activities...)
	t.Takes = append([]Take{}, t.Takes...)
	return t
}

// Equal reports whether two teachings are the same in every detail.
func (t Teaching) Equal(other Teaching) bool {
	return t.Recipe == other.Recipe && slices.Equal(t.Activities, other.Activities) && slices.Equal(t.Takes, other.Takes)
}

// Activity returns the activity of that ID, in place.
func (t Teaching) Activity(id string) (*Activity, error) {
	if i := slices.IndexFunc(t.Activities, func(a Activity) bool { return a.ID == id }); i >= 0 {
		return &t.Activities[i], nil
	}
	return nil, gone("activity")
}

// NameOf returns the name of the activity of that ID, or "" if it is deleted or retired.
func (t Teaching) NameOf(id string) string {
	if activity, err := t.Activity(id); err == nil && !activity.Retired {
		return activity.Name
	}
	return ""
}

// Performer returns a performer's name, tidied, and as the takes already spell it.
// Were "ann" and "Ann" two people, holding one out would flatter the model.
func (t Teaching) Performer(name string) (string, error) {
	if strings.TrimSpace(name) == "" {
		return "", nil
	}
	name, err := CleanName("performer", name)
	for _, take := range t.Takes {
		if err == nil && strings.EqualFold(take.Performer, name) {
			return take.Performer, nil
		}
	}
	return name, err
}

// Without returns a copy that lacks the takes for which drop is true.
func (t Teaching) Without(drop func(Take) bool) Teaching {
	t = t.Clone()
	t.Takes = slices.DeleteFunc(t.Takes, drop)
	return t
}

// Take returns the take of that ID, in place.
func (t Teaching) Take(id string) (*Take, error) {
	if i := slices.IndexFunc(t.Takes, func(take Take) bool { return take.ID == id }); i >= 0 {
		return &t.Takes[i], nil
	}
	return nil, gone("take")
}

func gone(what string) error {
	return fmt.Errorf("that %s is no longer in the project; choose another", what)
}

// Ensure returns the ID of the activity of that name, in any letter case, and
// adds one in the first free colour if there is none.
func (t *Teaching) Ensure(name string) (string, error) {
	name, err := CleanName("activity", name)
	if err != nil {
		return "", err
	}
	activity, found := t.Named(name)
	if !found {
		activity = Activity{ID: NewID(), Name: name, Colour: t.freeColour(0)}
		t.Activities = append(t.Activities, activity)
	}
	return activity.ID, nil
}

// freeColour returns the first colour, from this one on, that no activity has.
func (t Teaching) freeColour(colour int) int {
	for slices.ContainsFunc(t.Activities, func(a Activity) bool { return a.Colour == colour }) {
		colour++
	}
	return colour
}
