package project

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/recipes"
)

// MaxDescriptionLen is the characters of an activity's description, all its lines together.
const MaxDescriptionLen = 500

// firstEverydayColour leaves the most distinct colours to the user's own activities.
const firstEverydayColour = 8

// builtin holds the built-in code books, the everyday one first.
var builtin = sync.OnceValue(codebook.Builtin)

// Code returns what the activity means. One without a description borrows those
// of its namesake in a built-in code book, whose vectors need no text tower.
func (a Activity) Code() codebook.Code {
	if a.Description != "" {
		return codebook.Code{Name: a.Name, Descriptions: strings.Split(a.Description, "\n")}
	}
	for _, book := range builtin() {
		if code, found := book.Code(a.Name); found {
			return code
		}
	}
	return codebook.Code{Name: a.Name}
}

// CleanDescription tidies the spaces in a description, and drops its empty lines. It may be empty.
func CleanDescription(text string) (string, error) {
	var lines []string
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 {
			lines = append(lines, strings.Join(fields, " "))
		}
	}
	text = strings.Join(lines, "\n")
	switch n := utf8.RuneCountInString(text); {
	case n > MaxDescriptionLen:
		return "", fmt.Errorf("the description has %d characters; shorten it to %d, as a sentence or two works best", n, MaxDescriptionLen)
	case len(lines) > codebook.MaxDescriptions:
		return "", fmt.Errorf("the description has %d lines; shorten it to %d", len(lines), codebook.MaxDescriptions)
	}
	return text, nil
}

// RecipeFor returns the recipe of a project that begins with a model. That of a
// model of words has motion even if the model has not, for the takes to come.
func RecipeFor(m *model.Model) recipes.Recipe {
	if m.Recipe.UsesWords() && withoutMotion(m) {
		return recipes.WordsMotion()
	}
	return m.Recipe
}

// withoutMotion reports whether a model reads the picture tower's vectors alone.
func withoutMotion(m *model.Model) bool { return m.Recipe.Spec == feature.Words }

// ModelRecipe is the recipe to train with. With words, motion says nothing until
// some take has it, so until then the model does without, and none is computed.
func (t Teaching) ModelRecipe() recipes.Recipe {
	if t.Recipe.UsesWords() && !slices.ContainsFunc(t.Takes, func(take Take) bool { return !take.Still }) {
		return recipes.WordsVideo()
	}
	return t.Recipe
}

// AddEveryday adds the activities of the everyday code book that the teaching lacks.
func (t *Teaching) AddEveryday() {
	for _, code := range builtin()[0].Codes {
		if _, found := t.Named(code.Name); !found {
			t.Activities = append(t.Activities, Activity{ID: NewID(), Name: code.Name, Colour: t.freeColour(firstEverydayColour), Everyday: true})
		}
	}
}

// DropEveryday deletes the activities that AddEveryday added. Those that have a take stay, as the user's own.
func (t *Teaching) DropEveryday() {
	for _, take := range t.Takes {
		if activity, err := t.Activity(take.Activity); err == nil {
			activity.Everyday = false
		}
	}
	t.Activities = slices.DeleteFunc(t.Activities, func(a Activity) bool { return a.Everyday })
}

// MarkEveryday treats the everyday code book's activities as if AddEveryday had added
// them, if a model, whose labels are IDs, knows most of them by that book's words alone.
func (t *Teaching) MarkEveryday(m *model.Model) {
	book := builtin()[0]
	var found []*Activity
	for i, activity := range t.Activities {
		if _, known := book.Code(activity.Name); known && activity.Description == "" && m.RestsOnWords(activity.ID) {
			found = append(found, &t.Activities[i])
		}
	}
	for _, activity := range found {
		activity.Everyday = 2*len(found) > len(book.Codes)
	}
}
