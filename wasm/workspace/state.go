package workspace

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/wasm/project"
)

// ProjectState is what the page shows of the open project.
type ProjectState struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Backbone string `json:"backbone"`
	// Words says that activities are recognised from their names and descriptions too.
	// Unread are the IDs of those whose words have no vectors yet.
	Words  bool     `json:"words"`
	Unread []string `json:"unread"`
	// Choice is the network or recipe that the chooser marks, or "" if the project has settings of its own.
	Choice string `json:"choice"`
	// Rate is the samples a second.
	Rate float64 `json:"rate"`
	// None is the ID of the activity that stands for no activity, or "" unless the project learns along time.
	None string `json:"none"`
	// Streams and Sensitivity say how the model is asked. A sensitivity of 0.5 is
	// the model's own, and a higher one answers "none of these" less often.
	Streams     feature.Streams    `json:"streams"`
	Sensitivity float64            `json:"sensitivity"`
	Activities  []project.Activity `json:"activities"`
	// Takes come oldest first.
	Takes []project.Take `json:"takes"`
	// Waiting are the IDs of the takes that have no vectors yet.
	Waiting []string `json:"waiting"`
	// Performers are all who have been named so far.
	Performers []string `json:"performers"`
}

// ModelState describes the model that answers.
type ModelState struct {
	// Labels are the names of its activities, sorted.
	Labels []string `json:"labels"`
	// WordsAlone are those of them that it has learnt from no take.
	WordsAlone []string `json:"wordsAlone"`
	// Streams are those that it can be asked about, its own first.
	Streams []feature.Streams `json:"streams"`
	// Window is the seconds of footage that one reading looks at.
	Window float64 `json:"window"`
	// An imported or restored model stays until the takes change.
	Origin project.ModelOrigin `json:"origin"`
	// Previous says that there is a model to go back to.
	Previous bool `json:"previous"`
}

// HistoryState names what undo and redo would do, such as "Delete take", or is "".
type HistoryState struct {
	Undo string `json:"undo"`
	Redo string `json:"redo"`
	// Step is the ID of the step that undo would reverse.
	Step string `json:"step"`
}

// ProjectState returns the project's state.
func (w *Workspace) ProjectState() ProjectState {
	p := w.project
	none, _ := p.None()
	state := ProjectState{
		ID: w.ID(), Name: p.Name, Backbone: p.Recipe.Spec.Backbone, Streams: p.Streams, Sensitivity: (p.Sensitivity + 1) / 2,
		Activities: p.Activities, Takes: p.Takes, Waiting: []string{}, Performers: []string{},
		Words: p.Recipe.UsesWords(), Unread: []string{}, None: none.ID, Choice: p.Recipe.Choice(), Rate: p.Recipe.VideoRate(),
	}
	if w.model != nil && !slices.Contains(w.model.Views(), p.Streams) {
		state.Streams = w.model.Views()[0]
	}
	for _, activity := range w.Unread() {
		state.Unread = append(state.Unread, activity.ID)
	}
	for _, take := range w.waiting {
		state.Waiting = append(state.Waiting, take.ID)
	}
	for _, take := range p.Takes {
		if take.Performer != "" && !slices.Contains(state.Performers, take.Performer) {
			state.Performers = append(state.Performers, take.Performer)
		}
	}
	return state
}

// ModelState returns nil without a model.
func (w *Workspace) ModelState() *ModelState {
	m := w.NamedModel()
	if m == nil {
		return nil
	}
	wordsAlone := slices.DeleteFunc(slices.Clone(m.Activities), func(name string) bool { return !m.RestsOnWords(name) })
	return &ModelState{m.Activities, wordsAlone, m.Views(), w.Window(), w.project.Model.Origin, w.project.Previous.Origin != ""}
}

// HistoryState returns the state of undo and redo.
func (w *Workspace) HistoryState() HistoryState {
	return HistoryState{w.done.latest().name, w.undone.latest().name, w.done.latest().id}
}

// Episode is a stretch with one activity.
type Episode struct {
	timeline.Span
	// Label is the activity's name, or nil for "none of these".
	Label      *string `json:"label"`
	Confidence float64 `json:"confidence"`
}

// Label returns the present name of the activity that a model answered with, or nil if there is none.
func (w *Workspace) Label(id string) *string {
	if name := w.project.NameOf(id); name != "" {
		return &name
	}
	return nil
}

// Episodes gives a model's episodes their activities' present names.
func (w *Workspace) Episodes(found []timeline.Episode) []Episode {
	episodes := make([]Episode, len(found))
	for i, e := range found {
		episodes[i] = Episode{e.Span, w.Label(e.Label), e.Confidence}
	}
	return episodes
}
