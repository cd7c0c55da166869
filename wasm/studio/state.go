package studio

import (
	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/recipes"
	"egolens/wasm/backlog"
	"egolens/wasm/classroom"
	"egolens/wasm/job"
	"egolens/wasm/outcome"
	"egolens/wasm/phrases"
	"egolens/wasm/projects"
	"egolens/wasm/recorder"
	"egolens/wasm/review"
	"egolens/wasm/source"
	"egolens/wasm/training"
	"egolens/wasm/workspace"
)

// State is all that the page shows but for live answers. It is sent whole whenever any of it changes.
type State struct {
	Connection link.Status      `json:"connection"`
	Storage    StorageState     `json:"storage"`
	Projects   []projects.Entry `json:"projects"`
	Backbones  []Backbone       `json:"backbones"`
	// Erasures counts what has been erased for good, after which the page forgets any name that was typed.
	Erasures int `json:"erasures"`

	// Project is the one that is shown. There always is one.
	Project workspace.ProjectState `json:"project"`
	History workspace.HistoryState `json:"history"`
	Model   *workspace.ModelState  `json:"model"`
	// Training says that a new model is on its way. The old one answers meanwhile.
	Training bool `json:"training"`
	// Measuring says that a new quality is.
	Measuring bool `json:"measuring"`
	// Lacking says what is missing before there can be a new model, or is "".
	Lacking   string              `json:"lacking"`
	Quality   *training.Quality   `json:"quality"`
	Backlog   *backlog.State      `json:"backlog"`
	Phrases   *phrases.State      `json:"phrases"`
	Job       *job.Job            `json:"job"`
	Source    *source.State       `json:"source"`
	Recording *recorder.Recording `json:"recording"`
	Review    *review.State       `json:"review"`

	// Room is the teacher's side of the project's room, and Member a pupil's side.
	Room   *classroom.RoomState   `json:"room"`
	Member *classroom.MemberState `json:"member"`
	// OtherRoom is a project that is not shown, and whose room is open.
	OtherRoom *projects.Entry `json:"otherRoom"`
	// Withdrawing counts the takes that were deleted before leaving a room, and that its teacher has yet to hear of.
	Withdrawing int                   `json:"withdrawing"`
	Phone       *classroom.PhoneState `json:"phone"`
}

// StorageState says whether the browser stores what it is given.
type StorageState struct {
	// Unsaved counts the changes that only memory holds. They are tried again, and an exported project has them.
	Unsaved int `json:"unsaved"`
	// Problem says why saving fails, with the remedy, or is "".
	Problem string `json:"problem"`
}

// Backbone is a network to choose, or the paper's recipe.
type Backbone struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Fastest bool   `json:"fastest"`
	// Words marks the one that turns words on, and Usual the one that a new project has.
	Words bool `json:"words"`
	Usual bool `json:"usual"`
}

func (s *Studio) showState() {
	p := s.session
	if p == nil {
		return
	}
	unsaved, problem := s.storage.Unsaved()
	state := State{
		Connection: s.connection, Storage: StorageState{unsaved, outcome.Problem(problem)}, Projects: s.projects.Entries(), Erasures: s.erasures,
		Project: p.ProjectState(), History: p.HistoryState(), Model: p.ModelState(),
		Training: p.trainer.Training(), Measuring: p.trainer.Measuring(), Lacking: p.trainer.Lacking(), Quality: p.trainer.Quality(),
		Backlog: p.backlog.State(), Phrases: p.phrases.State(), Job: s.jobs.Latest(), Source: s.input.source.State(), Recording: p.recorder.Recording(), Review: p.reviewer.State(),
		Room: p.room.State(), Member: p.member.State(), OtherRoom: s.otherRoom(), Withdrawing: s.farewells.Withdrawing(), Phone: s.input.phone.State(),
	}
	for _, b := range feature.Backbones {
		state.Backbones = append(state.Backbones, Backbone{
			Name: b.Name, Title: b.Title,
			Fastest: b.Name == feature.Fastest, Words: b.Name == feature.Words.Backbone, Usual: b.Name == recipes.DefaultVideo().Spec.Backbone,
		})
	}
	if p.room == nil {
		state.Backbones = append(state.Backbones, Backbone{Name: recipes.Paper, Title: "The paper’s recipe, " + recipes.Paper})
	}
	s.emit("state", state)
}
