package project

import (
	"fmt"
	"slices"

	"egolens/shared/model"
)

// Teaching is what a model is made from, and what undo brings back.
type Teaching struct {
	Recipe     model.Recipe `json:"recipe"`
	Activities []Activity   `json:"activities"`
	Takes      []Take       `json:"takes"`
}

// Activity is something to recognise. Its name is the model's label.
type Activity struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Colour int    `json:"colour"`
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
		activity = Activity{ID: NewID(), Name: name}
		for slices.ContainsFunc(t.Activities, func(a Activity) bool { return a.Colour == activity.Colour }) {
			activity.Colour++
		}
		t.Activities = append(t.Activities, activity)
	}
	return activity.ID, nil
}
