package workspace

import (
	"errors"
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

// Model returns the model that answers, or nil. Its labels are the IDs of the
// project's activities, and its View is the project's. It is the same pointer for
// as long as it gives the same answers.
func (w *Workspace) Model() *model.Model { return w.model }

// NamedModel returns Model with the activities' names for labels, to hand on.
func (w *Workspace) NamedModel() *model.Model {
	if w.model == nil {
		return nil
	}
	return w.model.Relabel(w.project.NameOf)
}

// present drops from a model the activities that have been deleted. It allows and may return nil.
func (w *Workspace) present(m *model.Model) *model.Model {
	if m == nil {
		return nil
	}
	return m.Relabel(func(id string) string {
		if w.project.NameOf(id) == "" {
			return ""
		}
		return id
	})
}

// adjustModel has the model follow the project's activities and view.
func (w *Workspace) adjustModel() {
	next := w.present(w.stored)
	if next != nil {
		next = next.Viewed(w.project.View())
	}
	if w.model == nil || next == nil || next.View != w.model.View || !slices.Equal(next.Activities, w.model.Activities) {
		w.model = next
	}
}

// Install makes a model, whose labels are IDs, the project's, and the project's own the previous one.
func (w *Workspace) Install(m *model.Model, origin project.ModelOrigin) error {
	// A trained model keeps the old quality until its own is measured.
	slot := project.Slot{Origin: origin}
	if origin == project.Trained {
		slot.Quality = w.project.Model.Quality
	}
	return w.install(m, slot)
}

func (w *Workspace) install(m *model.Model, slot project.Slot) (err error) {
	p, records := &w.project, project.Records{}
	if records[project.ModelKey], err = project.EncodeModel(m); err != nil {
		return err
	}
	if w.stored != nil {
		if records[project.PreviousKey], err = w.folder.Read(project.ModelKey); err != nil {
			return err
		}
		p.Previous = p.Model
	}
	if slot.Origin != project.Trained {
		p.Revision++ // which ends any training under way
	}
	w.stored, w.model, p.Model, p.Trained = m, nil, slot, p.Revision
	w.adjustModel()
	w.save(records)
	return nil
}

// Import is Install for the record of a model that came without its takes.
// With nil it gives up such a model, for the one that the project's own takes make.
func (w *Workspace) Import(record []byte) error {
	if record != nil {
		m, err := w.project.DecodeModel(record)
		if err != nil {
			return err
		}
		return w.Install(m, project.Imported)
	}
	if w.project.Model.Origin == project.Imported {
		records := project.Records{}
		w.dropModel(records)
		w.save(records)
	}
	return nil
}

// KeepProducts stores the record project.ProductsKey, or deletes it for nil.
func (w *Workspace) KeepProducts(record []byte) {
	if record != nil || w.folder.Has(project.ProductsKey) {
		w.folder.Write(project.Records{project.ProductsKey: record})
	}
}

// SetQuality stores how good the model of the present revision is. Nil says that this cannot be measured.
//
// midway says that more takes of the same change are still to come. Such a score is
// of no state that the user chose, so the next one is compared with what came before it.
func (w *Workspace) SetQuality(quality *project.Quality, midway bool) {
	p := &w.project
	if old := p.Model.Quality; quality != nil && old != nil && old.HeldOut == quality.HeldOut && old.AlongTime == quality.AlongTime {
		if quality.Before = &old.Accuracy; w.midway {
			quality.Before = old.Before
		}
	}
	p.Model.Quality, p.Measured, w.midway = quality, p.Revision, midway
	w.save(nil)
}

// RestoreModel swaps the model with the previous one.
func (w *Workspace) RestoreModel(struct{}) (outcome.Report, error) {
	slot := w.project.Previous
	if slot.Origin == "" {
		return outcome.Report{}, errors.New("there is no previous model; one is kept each time the model retrains")
	}
	record, err := w.folder.Read(project.PreviousKey)
	if err != nil {
		return outcome.Report{}, err
	}
	m, err := w.project.DecodeModel(record)
	if err != nil {
		return outcome.Report{}, err
	}
	if w.present(m) == nil {
		return outcome.Report{}, errors.New("the previous model knows only activities that have been deleted; keep this one")
	}
	if slot.Origin != project.Imported {
		slot.Origin = project.Restored
	}
	return outcome.Say("Swapped to the previous model"), w.install(m, slot)
}

func (w *Workspace) dropModel(records project.Records) {
	w.stored, w.model, w.project.Model, records[project.ModelKey] = nil, nil, project.Slot{}, nil
	records[project.ProductsKey] = nil
	w.project.Revision++
}

func (w *Workspace) dropPrevious(records project.Records) {
	w.project.Previous, records[project.PreviousKey] = project.Slot{}, nil
}

// SetView changes how the model is asked. What is left out stays as it is.
// The sensitivity runs from 0 to 1, and 0.5 is the model's own.
func (w *Workspace) SetView(args struct {
	Streams     feature.Streams
	Sensitivity *float64
}) error {
	p := &w.project
	switch have := p.Recipe.Spec.Streams; {
	case args.Streams != "" && !project.CanView(have, args.Streams):
		return fmt.Errorf("this project's vectors hold only %s; start a new project to use other streams", have)
	case args.Sensitivity != nil && (*args.Sensitivity < 0 || *args.Sensitivity > 1):
		return errors.New("the sensitivity is out of range; set it from 0 to 1")
	}
	if args.Streams != "" {
		p.Streams = args.Streams
	}
	if args.Sensitivity != nil {
		p.Sensitivity = 2**args.Sensitivity - 1
	}
	w.adjustModel()
	w.save(nil)
	return nil
}
