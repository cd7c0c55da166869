package studio

import (
	"maps"
	"slices"

	"egolens/wasm/learner"
	"egolens/wasm/project"
)

// What undo remembers. Deleted takes leave the disk at once, and wait in memory.
const (
	maxSteps     = 50
	maxStepBytes = 128 << 20
)

// step leads from one teaching to another.
type step struct {
	name string
	// job, if set, made the step. Steps of one job are undone as one.
	job      *job
	teaching project.Teaching
	records  project.Records
}

// history is the steps that lead back, the latest last.
type history []step

func (h history) latest() string {
	if len(h) == 0 {
		return ""
	}
	return h[len(h)-1].name
}

func (h *history) push(back step) {
	if n := len(*h); n > 0 && back.job != nil && (*h)[n-1].job == back.job {
		earlier := &(*h)[n-1]
		maps.Copy(back.records, earlier.records)
		earlier.records = back.records
		return
	}
	*h = append(*h, back)
	for len(*h) > maxSteps || len(*h) > 1 && h.size() > maxStepBytes {
		*h = slices.Delete(*h, 0, 1)
	}
}

func (h history) size() (bytes int) {
	for _, step := range h {
		for _, record := range step.records {
			bytes += len(record)
		}
	}
	return bytes
}

// edit changes a copy of the teaching, then saves it if it is valid, as a step that can be undone.
func (d *desk) edit(name string, change func(*project.Teaching) error) error {
	return d.editRecords(step{name: name}, change)
}

// editRecords is an edit that also stores next.records. It deletes the records of removed takes by itself.
func (d *desk) editRecords(next step, change func(*project.Teaching) error) error {
	next.teaching = d.Clone()
	if err := change(&next.teaching); err != nil {
		return err
	}
	if err := next.teaching.Validate(); err != nil {
		return err
	}
	if next.teaching.Equal(d.Teaching) {
		return nil
	}
	back, err := d.apply(next)
	if err != nil {
		return err
	}
	d.done.push(back)
	d.undone = nil
	return nil
}

// apply takes a step, and returns the one that leads back.
func (d *desk) apply(next step) (step, error) {
	records := d.obsolete(next.teaching)
	maps.Copy(records, next.records)
	back := step{next.name, next.job, d.Teaching, project.Records{}}
	for key := range records {
		var err error
		if back.records[key], err = d.folder.Read(key); err != nil {
			return step{}, err
		}
	}
	d.teach(next.teaching, records)
	return back, nil
}

// obsolete returns the deletion of the records of every take that next lacks.
func (d *desk) obsolete(next project.Teaching) project.Records {
	kept, records := takeIDs(next), project.Records{}
	for _, take := range d.Takes {
		if !kept[take.ID] {
			for _, key := range take.Keys() {
				records[key] = nil
			}
		}
	}
	return records
}

func takeIDs(t project.Teaching) map[string]bool {
	ids := map[string]bool{}
	for _, take := range t.Takes {
		ids[take.ID] = true
	}
	return ids
}

// teach saves a teaching, and has the model follow it.
func (d *desk) teach(next project.Teaching, records project.Records) {
	old := d.Teaching
	d.Teaching = next
	if !learner.Same(old, next) {
		d.Revision++
		d.failure = nil
		d.retrain()
		if old.Recipe.Spec != next.Recipe.Spec {
			d.dropPrevious(records)
			d.awaitHandIns(old, records)
		}
		if old.Recipe.Spec != next.Recipe.Spec || d.Model.Origin != project.Imported && d.lacking() != "" {
			d.dropModel(records)
		}
	}
	d.save(records)
}

func (d *desk) dropModel(records project.Records) {
	d.model, d.Model, records[project.ModelKey] = nil, project.Slot{}, nil
}

func (d *desk) dropPrevious(records project.Records) {
	d.Previous, records[project.PreviousKey] = project.Slot{}, nil
}

func (s *Studio) undo(none) error { return s.desk.retrace(&s.desk.done, &s.desk.undone) }
func (s *Studio) redo(none) error { return s.desk.retrace(&s.desk.undone, &s.desk.done) }

func (d *desk) retrace(from, to *history) error {
	last := len(*from) - 1
	if last < 0 {
		return nil
	}
	back, err := d.apply((*from)[last])
	if err != nil {
		return err
	}
	*from = slices.Delete(*from, last, last+1)
	back.job = nil
	to.push(back)
	return nil
}
