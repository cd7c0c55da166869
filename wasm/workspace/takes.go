package workspace

import (
	"fmt"
	"slices"

	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

func (w *Workspace) editTakes(name string, ids []string, change func(*project.Take)) (step string, err error) {
	return w.Edit(Edit{Name: name}, func(t *project.Teaching) error {
		for _, id := range ids {
			take, err := t.Take(id)
			if err != nil {
				return err
			}
			change(take)
		}
		return nil
	})
}

// TrimTake sets the part of a take that is taught from.
func (w *Workspace) TrimTake(args struct {
	ID         string
	Start, End float64
}) error {
	_, err := w.editTakes("Trim take", []string{args.ID}, func(take *project.Take) {
		take.Start, take.End = max(args.Start, 0), min(args.End, take.Duration)
	})
	return err
}

// MoveTake gives a take to another activity.
func (w *Workspace) MoveTake(args struct{ ID, Activity string }) (outcome.Report, error) {
	step, err := w.editTakes("Move take", []string{args.ID}, func(take *project.Take) { take.Activity = args.Activity })
	return changed(step, "Moved the take to %s", w.project.NameOf(args.Activity)), err
}

// SetPerformer says who performed some takes. An empty name is nobody's.
func (w *Workspace) SetPerformer(args struct {
	IDs       []string
	Performer string
}) (outcome.Report, error) {
	// The spelling to follow is that of the other takes, so that a name's letter case can be mended.
	others := w.project.Without(func(take project.Take) bool { return slices.Contains(args.IDs, take.ID) })
	name, err := others.Performer(args.Performer)
	if err != nil {
		return outcome.Report{}, err
	}
	step, err := w.editTakes("Change performer", args.IDs, func(take *project.Take) { take.Performer = name })
	if name == "" {
		return changed(step, "Took the name off %s", outcome.Count(len(args.IDs), "take")), err
	}
	return changed(step, "Named %s as the performer of %s", name, outcome.Count(len(args.IDs), "take")), err
}

// DeleteTakes deletes some takes, as one step.
func (w *Workspace) DeleteTakes(args struct{ IDs []string }) (outcome.Report, error) {
	step, err := w.Edit(Edit{Name: "Delete take"}, func(t *project.Teaching) error {
		for _, id := range args.IDs {
			if _, err := t.Take(id); err != nil {
				return err
			}
		}
		*t = t.Without(func(take project.Take) bool { return slices.Contains(args.IDs, take.ID) })
		return nil
	})
	if len(args.IDs) == 1 {
		return changed(step, "Deleted the take"), err
	}
	return changed(step, "Deleted %d takes", len(args.IDs)), err
}

// changed reports a step, or nothing if there was none.
func changed(step, format string, args ...any) outcome.Report {
	if step == "" {
		return outcome.Report{}
	}
	return outcome.Report{Text: fmt.Sprintf(format, args...), Step: step}
}
