package workspace

import (
	"errors"
	"maps"
	"slices"

	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

// Phrases returns the vectors of every phrase that the project has had since it
// was opened, so that undo needs none again. Only those in use are stored.
func (w *Workspace) Phrases() project.Phrases { return w.phrases }

// Unread returns the activities whose words the text tower has yet to read.
func (w *Workspace) Unread() (unread []project.Activity) {
	for _, activity := range w.project.Activities {
		if w.project.Recipe.UsesWords() && !activity.Retired && !w.described[activity] {
			unread = append(unread, activity)
		}
	}
	return unread
}

// AddPhrases takes the vectors of more phrases.
func (w *Workspace) AddPhrases(more project.Phrases) {
	all := maps.Clone(w.phrases)
	maps.Copy(all, more)
	w.phrases = all
	w.Apply(w.project.Teaching, nil)
}

// followWords brings what depends on the activities' words up to date, and adds
// the phrases' record to records if it has changed. It reports whether any meaning has.
func (w *Workspace) followWords(records project.Records) (changed bool) {
	if used := w.phrases.Of(w.project.Activities); !maps.EqualFunc(used, w.storedPhrases, slices.Equal) {
		w.storedPhrases, records[project.PhrasesKey] = used, used.Encode()
	}
	before := w.described
	w.described = map[project.Activity]bool{}
	for _, activity := range w.phrases.Described(w.project.Teaching) {
		w.described[activity] = true
	}
	return !maps.Equal(before, w.described)
}

// SetEveryday adds the everyday activities, or deletes those of them that have no take.
func (w *Workspace) SetEveryday(args struct{ On bool }) (outcome.Report, error) {
	before := len(w.project.Activities)
	if !args.On {
		step, err := w.Edit(Edit{Name: "Remove everyday activities"}, func(t *project.Teaching) error {
			t.DropEveryday()
			return nil
		})
		return changed(step, "Removed %s", outcome.Count(before-len(w.project.Activities), "everyday activity")), err
	}
	if !w.project.Recipe.UsesWords() {
		return outcome.Report{}, errors.New("the everyday activities are recognised from words; turn words on first")
	}
	step, err := w.Edit(Edit{Name: "Add everyday activities"}, func(t *project.Teaching) error {
		t.AddEveryday()
		return nil
	})
	return changed(step, "Added %s", outcome.Count(len(w.project.Activities)-before, "everyday activity")), err
}

// Relearn gives up a model that came without its takes, for one of the activities' words and the takes that are here.
func (w *Workspace) Relearn(struct{}) error {
	if !w.project.Recipe.UsesWords() {
		return errors.New("this model does not use words; record a take of each of its activities instead")
	}
	return w.Import(nil)
}
