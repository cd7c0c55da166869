package studio

import (
	"slices"

	"egolens/shared/feature"
	"egolens/wasm/link"
	"egolens/wasm/project"
)

type state struct {
	Connection link.Status   `json:"connection"`
	Storage    storageState  `json:"storage"`
	Projects   []listing     `json:"projects"`
	Project    projectState  `json:"project"`
	Backbones  []backbone    `json:"backbones"`
	Source     *sourceState  `json:"source"`
	Recording  *recording    `json:"recording"`
	Job        *job          `json:"job"`
	Training   bool          `json:"training"`
	Model      *modelState   `json:"model"`
	Lacking    string        `json:"lacking"`
	Quality    *qualityState `json:"quality"`
	Review     *review       `json:"review"`
	Undo       string        `json:"undo"`
	Redo       string        `json:"redo"`
	Room       *roomState    `json:"room"`
	Seat       *seatState    `json:"seat"`
	Phone      *phoneState   `json:"phone"`
}

type storageState struct {
	Unsaved int    `json:"unsaved"`
	Problem string `json:"problem"`
}

type projectState struct {
	listing
	Backbone    string             `json:"backbone"`
	Streams     feature.Streams    `json:"streams"`
	Sensitivity float64            `json:"sensitivity"`
	Activities  []project.Activity `json:"activities"`
	Takes       []project.Take     `json:"takes"`
	Performers  []string           `json:"performers"`
}

type backbone struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

type modelState struct {
	Version  int                 `json:"version"`
	Labels   []string            `json:"labels"`
	Window   float64             `json:"window"`
	Origin   project.ModelOrigin `json:"origin"`
	Previous bool                `json:"previous"`
}

func (s *Studio) state() state {
	d := s.desk
	unsaved, problem := s.shelf.Unsaved()
	st := state{
		Connection: s.connection,
		Storage:    storageState{unsaved, text(problem)},
		Projects:   s.projects,
		Project: projectState{
			listing:     listing{d.folder.Name, d.Name},
			Backbone:    d.Recipe.Spec.Backbone,
			Streams:     d.Streams,
			Sensitivity: (d.Sensitivity + 1) / 2,
			Activities:  d.Activities,
			Takes:       d.Takes,
			Performers:  performers(d.Takes),
		},
		Source:    s.source.state(),
		Recording: d.recording,
		Training:  d.training(),
		Lacking:   d.lacking(),
		Quality:   d.quality(),
		Review:    d.review,
		Undo:      d.done.latest(),
		Redo:      d.undone.latest(),
		Room:      d.roomState(),
		Seat:      d.seatState(),
		Phone:     s.source.phoneState(),
	}
	for _, b := range feature.Backbones {
		st.Backbones = append(st.Backbones, backbone{b.Name, b.Title})
	}
	if len(d.jobs) > 0 {
		st.Job = d.jobs[len(d.jobs)-1]
	}
	if d.model != nil {
		st.Model = &modelState{s.models, d.model.Activities, d.window(), d.Model.Origin, d.Previous.Origin != ""}
	}
	if r := d.review; r != nil {
		r.Stale = d.model != nil && r.scannedWith != d.scoring()
	}
	return st
}

func performers(takes []project.Take) []string {
	names := []string{}
	for _, take := range takes {
		if take.Performer != "" && !slices.Contains(names, take.Performer) {
			names = append(names, take.Performer)
		}
	}
	return names
}

func text(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// nullable turns the empty label, "none of these", into JSON's null.
func nullable(label string) *string {
	if label == "" {
		return nil
	}
	return &label
}
