// Package workspace is a project that is open. It makes every change to the
// project, stores it, and can undo it. Its methods are called within a turn of
// the Studio's monitor.
package workspace

import (
	"cmp"
	"maps"

	"egolens/shared/model"
	"egolens/shared/recipes"
	"egolens/wasm/learner"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

// Workspace is an open project.
type Workspace struct {
	folder       storage.Folder
	project      project.Project
	done, undone history
	midway       bool // as last given to SetQuality

	phrases       project.Phrases // all that have been read
	storedPhrases project.Phrases // the record project.PhrasesKey

	// These follow from the project and its records.
	taught    project.Teaching
	waiting   []project.Take
	described map[project.Activity]bool // those that words can recognise
	stored    *model.Model              // the record project.ModelKey, or nil
	model     *model.Model              // stored, as the project now stands
}

// Open reads a project from its folder. It leaves out whatever was deleted to
// make room on a full disk.
func Open(folder storage.Folder) (*Workspace, error) {
	record, err := folder.Read(project.Key)
	if err != nil {
		return nil, err
	}
	w := &Workspace{folder: folder}
	p := &w.project
	if *p, err = project.Decode(record); err != nil {
		return nil, err
	}
	if p.Version < project.Version {
		records, err := p.Upgrade(folder.Read)
		if err != nil {
			return nil, err
		}
		w.save(records)
	}

	if record, err = folder.Read(project.PhrasesKey); err != nil {
		return nil, err
	}
	if w.phrases, err = project.DecodePhrases(record); err != nil {
		return nil, err
	}
	w.storedPhrases = w.phrases.Of(p.Activities)
	w.followWords(project.Records{})

	stored := len(p.Takes)
	for i, take := range p.Takes {
		p.Takes[i].Pictures = take.Pictures && folder.Has(take.FrameKey(0))
	}
	p.Teaching = p.Without(func(take project.Take) bool { return !folder.Has(take.VectorsKey()) && !canWait(take) })
	if !folder.Has(project.PreviousKey) {
		p.Previous = project.Slot{}
	}
	if record, err = folder.Read(project.ModelKey); err == nil && record != nil {
		w.stored, err = p.DecodeModel(record)
	} else {
		p.Model = project.Slot{}
	}
	if len(p.Takes) != stored || w.stored == nil {
		p.Revision++
	}
	w.sortTakes(nil)
	w.adjustModel()
	return w, err
}

// canWait reports whether a take's vectors can still be had: from its pictures, or from the pupil who handed it in.
func canWait(take project.Take) bool { return take.Pictures || take.Origin == project.Room }

// ID names the project among all that are stored.
func (w *Workspace) ID() string { return w.folder.Name }

// Folder holds the project's records. Unlike the workspace, it may be read outside a turn.
func (w *Workspace) Folder() storage.Folder { return w.folder }

// Project returns the project as it stands. Later changes do not reach the copy, and the caller must make none.
func (w *Workspace) Project() project.Project { return w.project }

// Taught returns what a model can learn from: the takes that have their vectors, except those of
// retired activities, and photos in a project that learns along time.
func (w *Workspace) Taught() project.Teaching { return w.taught }

// Waiting returns the takes that have no vectors yet.
func (w *Workspace) Waiting() []project.Take { return w.waiting }

// Window is the seconds that one live reading looks at.
func (w *Workspace) Window() float64 {
	return cmp.Or(w.project.Recipe.Window, recipes.DefaultVideo().Window)
}

// Rename gives the project a name that has passed project.CleanName.
func (w *Workspace) Rename(name string) {
	w.project.Name = name
	w.save(nil)
}

// Apply stores a valid teaching, with some records, and deletes those of the
// takes that it lacks. It is no step of the user's: undo and redo pass it by.
func (w *Workspace) Apply(next project.Teaching, records project.Records) {
	all := w.obsolete(next)
	maps.Copy(all, records)
	before := w.taught
	w.project.Teaching = next
	w.sortTakes(all)
	if before.Recipe.Spec.Streams != next.Recipe.Spec.Streams {
		w.project.Streams = next.Recipe.Spec.Streams
	}
	if reworded := w.followWords(all); reworded || !learner.Same(before, w.taught) {
		w.project.Revision++
		switched := before.Recipe.Spec != next.Recipe.Spec
		if switched {
			w.dropPrevious(all)
		}
		if switched || w.project.Model.Origin != project.Imported && !w.Learnable() {
			w.dropModel(all)
		}
	}
	w.adjustModel()
	w.save(all)
}

// Learnable reports whether there is enough for a model. With words one activity
// is, since the everyday ones stand by as its rivals.
func (w *Workspace) Learnable() bool {
	if w.project.Recipe.UsesWords() {
		return len(w.described)+len(w.taught.Takes) > 0
	}
	return len(Covered(w.taught)) >= 2
}

// LiveRecipe says which vectors a live answer needs. With words that may be fewer than a take does.
func (w *Workspace) LiveRecipe() recipes.Recipe {
	if w.model != nil && w.project.Recipe.UsesWords() {
		return w.model.Recipe
	}
	return w.project.ModelRecipe()
}

// Covered returns the IDs of the activities that have a take.
func Covered(t project.Teaching) map[string]bool {
	covered := map[string]bool{}
	for _, take := range t.Takes {
		covered[take.Activity] = true
	}
	return covered
}

// obsolete returns the deletion of the records that next has no use for. Vectors are of no use to another network.
func (w *Workspace) obsolete(next project.Teaching) project.Records {
	kept, records := byID(next.Takes, takeID), project.Records{}
	for _, take := range w.project.Takes {
		later, stays := kept[take.ID]
		if !stays || next.Recipe.Spec != w.project.Recipe.Spec {
			records[take.VectorsKey()] = nil
		}
		if !later.Pictures {
			for _, key := range take.FrameKeys() {
				records[key] = nil
			}
		}
	}
	return records
}

// sortTakes tells the taught takes from the waiting ones, as they will be once some changes are stored.
func (w *Workspace) sortTakes(changes project.Records) {
	w.waiting = nil
	alongTime := w.project.AlongTime()
	w.taught = w.project.Without(func(take project.Take) bool {
		record, changing := changes[take.VectorsKey()]
		if changing && record == nil || !changing && !w.folder.Has(take.VectorsKey()) {
			w.waiting = append(w.waiting, take)
			return true
		}
		return w.project.NameOf(take.Activity) == "" || take.Still && alongTime
	})
}

// save stores the project's own record together with others.
func (w *Workspace) save(records project.Records) {
	all := project.Records{project.Key: w.project.Encode()}
	maps.Copy(all, records)
	w.folder.Write(all)
}
