package studio

import (
	"cmp"
	"context"
	"slices"

	"egolens/shared/model"
	"egolens/wasm/learner"
	"egolens/wasm/project"
	"egolens/wasm/shelf"
)

// desk is the open project and the work on it.
type desk struct {
	project.Project
	ctx    context.Context
	cancel context.CancelFunc
	folder shelf.Folder
	model  *model.Model // nil when the project has none

	done, undone history
	recording    *recording
	jobs         []*job
	review       *review
	room         *classRoom // nil unless this is the project of a room, in its teacher's browser
	seat         *seat      // nil unless it is, in a pupil's

	learner   *learner.Learner
	wake      chan struct{}      // has the trainer look at the project
	interrupt context.CancelFunc // ends training that a change has overtaken
	holds     int                // series of takes under way, for whose end training waits
	failure   error              // why this revision could not be trained
}

// scoring is all that decides the answer for a window.
type scoring struct {
	model *model.Model
	view  model.View
}

// load reads a project from its folder. It leaves out whatever was deleted to
// make room on a full disk.
func load(folder shelf.Folder) (*desk, error) {
	record, err := folder.Read(project.Key)
	if err != nil {
		return nil, err
	}
	d := &desk{folder: folder, learner: learner.New(folder.Read), wake: make(chan struct{}, 1), interrupt: func() {}}
	if d.Project, err = project.Decode(record); err != nil {
		return nil, err
	}
	stored := len(d.Takes)
	d.Takes = slices.DeleteFunc(d.Takes, func(take project.Take) bool { return !folder.Has(take.VectorsKey()) })
	for i, take := range d.Takes {
		d.Takes[i].Pictures = take.Pictures && folder.Has(take.FrameKey(0))
	}
	if err := d.loadRoom(); err != nil {
		return nil, err
	}
	if !folder.Has(project.PreviousKey) {
		d.Previous = project.Slot{}
	}
	if record, err = folder.Read(project.ModelKey); err == nil && record != nil {
		d.model, err = d.DecodeModel(record)
	} else {
		d.Model = project.Slot{}
	}
	if len(d.Takes) != stored || d.model == nil {
		d.Revision++
	}
	return d, err
}

// save stores the project's own record together with others.
func (d *desk) save(records project.Records) {
	if records == nil {
		records = project.Records{}
	}
	records[project.Key] = d.Encode()
	d.folder.Write(records)
}

func (d *desk) rate() float64 { return d.Recipe.VideoRate() }

// window is the seconds that one live reading looks at.
func (d *desk) window() float64 { return cmp.Or(d.Recipe.Window, model.DefaultVideo().Window) }

func (d *desk) scoring() scoring {
	return scoring{d.model, model.View{Streams: d.Streams, Sensitivity: d.Sensitivity}}
}
