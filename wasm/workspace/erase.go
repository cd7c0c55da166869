package workspace

import (
	"fmt"

	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

// Forget is Apply with no way back: undo would hold what it erases.
func (w *Workspace) Forget(next project.Teaching, records project.Records) {
	w.done, w.undone = nil, nil
	w.KeepProducts(nil)
	w.Apply(next, records)
}

// Expunge is Forget that also erases the models and their scores, which may have been made from what it erases.
func (w *Workspace) Expunge(next project.Teaching, records project.Records) {
	w.dropPrevious(records)
	w.dropModel(records)
	w.Forget(next, records)
}

// ErasePictures erases the frames of every take. One that has no vectors yet is nothing without them.
func (w *Workspace) ErasePictures() (outcome.Report, error) {
	next := w.project.Without(func(take project.Take) bool { return take.Pictures && !w.folder.Has(take.VectorsKey()) })
	for i := range next.Takes {
		next.Takes[i].Pictures = false
	}
	report := outcome.Say("Erased the pictures")
	if lost := len(w.project.Takes) - len(next.Takes); lost > 0 {
		report.Text += fmt.Sprintf(", and %s that the server had yet to read", outcome.Count(lost, "take"))
	}
	w.Forget(next, nil)
	return report, w.folder.Flush()
}

// EraseTakes erases every take, with the scores that name their performers. The model stays, as if it had been imported.
func (w *Workspace) EraseTakes() (outcome.Report, error) {
	report, records := outcome.Say("Erased %s", outcome.Count(len(w.project.Takes), "take")), project.Records{}
	w.dropPrevious(records)
	if w.stored != nil && len(w.project.Takes) > 0 {
		w.project.Model = project.Slot{Origin: project.Imported}
	}
	w.Forget(w.project.Without(func(project.Take) bool { return true }), records)
	return report, w.folder.Flush()
}
