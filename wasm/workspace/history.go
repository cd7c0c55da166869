package workspace

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"egolens/wasm/project"
)

// What undo remembers. Deleted takes leave the disk at once, and wait in memory.
const (
	maxSteps     = 50
	maxStepBytes = 128 << 20
)

// Edit describes a change that the user can undo.
type Edit struct {
	// Name is such as "Delete take".
	Name string
	// After is an earlier step. If that is still the latest, the two are undone as one.
	After string
	// Records are stored with the change. Those of removed takes are deleted unasked.
	Records project.Records
}

// step is a change that undo or redo can make. Only what differs between from
// and to is changed, so takes that came in another way meanwhile stay.
type step struct {
	id, name string
	from, to project.Teaching
	records  project.Records
}

// history is a stack of steps, the latest last.
type history []step

func (h history) latest() step {
	if len(h) == 0 {
		return step{}
	}
	return h[len(h)-1]
}

func (h *history) push(s step) {
	*h = append(*h, s)
	for len(*h) > maxSteps || len(*h) > 1 && h.size() > maxStepBytes {
		*h = slices.Delete(*h, 0, 1)
	}
}

func (h *history) pop() { *h = slices.Delete(*h, len(*h)-1, len(*h)) }

func (h history) size() (bytes int) {
	for _, step := range h {
		for _, record := range step.records {
			bytes += len(record)
		}
	}
	return bytes
}

// Edit changes a copy of the teaching, and stores it if it is valid. It returns
// the step that undoes this, or "" if nothing has changed.
func (w *Workspace) Edit(e Edit, change func(*project.Teaching) error) (string, error) {
	next := w.project.Clone()
	if err := change(&next); err != nil {
		return "", err
	}
	if next.Equal(w.project.Teaching) {
		return "", nil
	}
	back, err := w.take(step{id: project.NewID(), name: e.Name, records: e.Records}, next)
	if err != nil {
		return "", err
	}
	if earlier := w.done.latest(); e.After != "" && earlier.id == e.After {
		maps.Copy(back.records, earlier.records)
		back.id, back.to = earlier.id, merge(back.to, earlier)
		w.done.pop()
	}
	w.done.push(back)
	w.undone = nil
	return back.id, nil
}

// take makes next the teaching, with a step's records, and returns the step that leads back.
func (w *Workspace) take(s step, next project.Teaching) (back step, err error) {
	if err := next.Validate(); err != nil {
		return step{}, err
	}
	back = step{s.id, s.name, next, w.project.Teaching, w.obsolete(next)}
	maps.Copy(back.records, s.records)
	for key := range back.records {
		if back.records[key], err = w.folder.Read(key); err != nil {
			return step{}, err
		}
	}
	w.Apply(next, s.records)
	return back, nil
}

// Undo reverses the latest step. If a step is named, it must be that one.
func (w *Workspace) Undo(args struct{ Step string }) error {
	if args.Step != "" && args.Step != w.done.latest().id {
		return errors.New("the project has changed since; use the arrows above the activities to go back step by step")
	}
	return w.retrace(&w.done, &w.undone)
}

// Redo repeats the step that was last undone.
func (w *Workspace) Redo(struct{}) error { return w.retrace(&w.undone, &w.done) }

func (w *Workspace) retrace(from, to *history) error {
	if len(*from) == 0 {
		return nil
	}
	s := from.latest()
	next := merge(w.project.Teaching, s)
	kept := byID(next.Takes, takeID)
	for _, take := range s.to.Takes {
		if _, stays := kept[take.ID]; !stays {
			for _, key := range take.Keys() {
				delete(s.records, key)
			}
		}
	}
	back, err := w.take(s, next)
	if err != nil {
		return fmt.Errorf("“%s” cannot be reversed: %w", s.name, err)
	}
	from.pop()
	to.push(back)
	return nil
}

// merge returns a teaching with a step's changes made to it.
func merge(t project.Teaching, s step) project.Teaching {
	next := project.Teaching{
		Recipe:     s.to.Recipe,
		Activities: mergeList(t.Activities, s.from.Activities, s.to.Activities, func(a project.Activity) string { return a.ID }),
		Takes:      mergeList(t.Takes, s.from.Takes, s.to.Takes, takeID),
	}
	return next.Without(func(take project.Take) bool {
		_, gone := next.Activity(take.Activity)
		return gone != nil
	})
}

// mergeList makes to a list the changes that lead from one version of it to another.
func mergeList[T comparable](list, from, to []T, id func(T) string) []T {
	now, before, after := byID(list, id), byID(from, id), byID(to, id)
	var merged []T
	for _, item := range to {
		if item != before[id(item)] {
			merged = append(merged, item)
		} else if untouched, present := now[id(item)]; present {
			merged = append(merged, untouched)
		}
	}
	for _, item := range list {
		_, inFrom := before[id(item)]
		if _, inTo := after[id(item)]; !inFrom && !inTo {
			merged = append(merged, item)
		}
	}
	return merged
}

func takeID(take project.Take) string { return take.ID }

func byID[T any](list []T, id func(T) string) map[string]T {
	items := make(map[string]T, len(list))
	for _, item := range list {
		items[id(item)] = item
	}
	return items
}
