// Package project is what the Studio stores. A project is a set of named
// records, which are the same in the browser's database and in a project file:
//
//	project.json         the Project
//	model, previous      model files, whose labels are the IDs of activities
//	phrases              the vectors of the activities' own words
//	takes/ID/vectors     a take's samples, once the extractor has made them
//	takes/ID/frames/N    the pair of frames of its Nth sample
package project

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/recipes"
)

// Version is that of the records' formats. Upgrade reads the earlier ones.
const Version = 2

// The keys of the records that belong to no take.
const (
	Key         = "project.json"
	ModelKey    = "model"
	PreviousKey = "previous"
	PhrasesKey  = "phrases"
	// ProductsKey holds dot products of the takes, which only save work. A project file leaves them out.
	ProductsKey = "products"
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

// New returns an empty project.
func New(name string, recipe recipes.Recipe) Project {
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

// View returns how the project's model is asked.
func (p Project) View() model.View { return model.View{Streams: p.Streams, Sensitivity: p.Sensitivity} }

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
