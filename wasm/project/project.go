// Package project is what the Studio stores. A project is a set of named
// records, which are the same in the browser's database and in a project file:
//
//	project.json         the Project
//	model, previous      model files
//	takes/ID/vectors     a take's samples
//	takes/ID/frames/N    the pair of frames of its Nth sample
package project

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"egolens/shared/feature"
	"egolens/shared/model"
)

// Version is that of the records' formats.
const Version = 1

// The keys of the records that belong to no take.
const (
	Key         = "project.json"
	ModelKey    = "model"
	PreviousKey = "previous"
)

// Records maps keys to contents. In a change, nil deletes.
type Records map[string][]byte

// Project is the small part of a project, which says what the others are.
type Project struct {
	Version int             `json:"version"`
	Name    string          `json:"name"`
	Streams feature.Streams `json:"streams"`
	// Sensitivity is that of a model.View.
	Sensitivity float64 `json:"sensitivity"`
	Teaching
	// Revision counts the changes to what a model would learn.
	Revision int `json:"revision"`
	// Trained and Measured are the revisions that the model and its quality reflect.
	Trained  int  `json:"trained"`
	Measured int  `json:"measured"`
	Model    Slot `json:"model,omitzero"`
	Previous Slot `json:"previous,omitzero"`
}

// Slot describes a stored model. It is zero where there is none.
type Slot struct {
	Origin  ModelOrigin `json:"origin"`
	Quality *Quality    `json:"quality"`
}

// ModelOrigin says how a model came to be the project's.
type ModelOrigin string

// The origins of a model. An imported one has none of its takes in the project.
const (
	Trained  ModelOrigin = "trained"
	Imported ModelOrigin = "imported"
	Restored ModelOrigin = "restored"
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

// Origin says where a take came from.
type Origin string

// The origins of a take.
const (
	Camera     Origin = "camera"
	Practice   Origin = "practice"
	Video      Origin = "video"
	Photo      Origin = "photo"
	Correction Origin = "correction"
	Adaptation Origin = "adaptation"
	Room       Origin = "room"
)

// Take is one recording of an activity. Its times count from its first sample.
type Take struct {
	// ID is unique everywhere, and stays when the take moves between projects.
	ID        string  `json:"id"`
	Activity  string  `json:"activity"`
	Performer string  `json:"performer"`
	Origin    Origin  `json:"origin"`
	File      string  `json:"file"`
	Samples   int     `json:"samples"`
	Duration  float64 `json:"duration"`
	// Start and End bound the part that is taught from.
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	// Still says that the take is one photo, whose vector holds appearance alone.
	Still    bool `json:"still,omitzero"`
	Pictures bool `json:"pictures"`
}

// New returns an empty project.
func New(name string, recipe model.Recipe) Project {
	return Project{
		Version:  Version,
		Name:     name,
		Streams:  recipe.Spec.Streams,
		Teaching: Teaching{Recipe: recipe}.Clone(),
	}
}

// NewID returns a name for a project, an activity or a take. It is unique but
// no secret, so it does without crypto/rand, which would make the page larger.
func NewID() string {
	id := make([]byte, idLen)
	for i := range id {
		id[i] = idLetters[rand.IntN(len(idLetters))]
	}
	return string(id)
}

// Encode returns the project's own record.
func (p Project) Encode() []byte {
	record, _ := json.Marshal(p) // fails only for numbers that Validate refuses
	return record
}

// Decode reads and validates what Encode wrote.
func Decode(record []byte) (Project, error) {
	var p Project
	err := json.Unmarshal(record, &p) // sets the version even if other fields have changed type
	if p.Version > Version {
		return Project{}, fmt.Errorf("a newer egolens saved this project (format %d, not %d); open it with that version", p.Version, Version)
	}
	if err == nil {
		err = p.validate()
	}
	if err != nil {
		return Project{}, damaged(err)
	}
	p.Teaching = p.Clone()
	return p, nil
}

func damaged(cause error) error {
	return fmt.Errorf("the project is damaged (%w); export it again, or use another copy", cause)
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

// Spec returns the spec of the take's vectors under a recipe.
func (t Take) Spec(recipe model.Recipe) feature.Spec {
	if t.Still {
		return recipe.PhotoSpec()
	}
	return recipe.Spec
}

// VectorsKey names the record of the take's samples.
func (t Take) VectorsKey() string { return "takes/" + t.ID + "/vectors" }

// FrameKey names the record of one sample's frames.
func (t Take) FrameKey(n int) string { return "takes/" + t.ID + "/frames/" + strconv.Itoa(n) }

// FrameKeys names the records of all the take's frames, if it has them.
func (t Take) FrameKeys() []string {
	var keys []string
	for n := 0; t.Pictures && n < t.Samples; n++ {
		keys = append(keys, t.FrameKey(n))
	}
	return keys
}

// Keys names all the take's records.
func (t Take) Keys() []string { return append(t.FrameKeys(), t.VectorsKey()) }
