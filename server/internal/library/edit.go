package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// MaxMarks is the most marks in one edit.
const MaxMarks = 100_000

// Verb is what an Edit does.
type Verb string

// The verbs.
const (
	Label  Verb = "label"  // give each mark's span its activity; an empty one clears it
	Accept Verb = "accept" // the same, but only where no person has labelled
	Split  Verb = "split"  // cut at each mark's start
	Merge  Verb = "merge"  // make each mark's span one event, under its first label
)

// Edit is one change to labels, and one step to undo.
type Edit struct {
	// Day may lack its date when the marks are on one's own days.
	Day
	Verb  Verb   `json:"verb"`
	Marks []Mark `json:"marks"`
	// Seen is the Revision at which the editor last saw these labels.
	Seen int64 `json:"seen"`
	// Own lists the edits that this page has made since then. They cannot be told by
	// their author, because the account may be open in another tab too.
	Own []int64 `json:"own,omitzero"`
	// Force overwrites after a Conflict.
	Force bool `json:"force,omitzero"`
}

// Mark is a span and its activity.
type Mark struct {
	diary.Span
	Activity string `json:"activity"`
}

// Conflict is the error for an edit that would overwrite labels which were
// given elsewhere since the editor looked. Nothing was changed.
type Conflict struct {
	Theirs []diary.Event `json:"theirs"`
}

func (c *Conflict) Error() string {
	first := c.Theirs[0]
	return fmt.Sprintf("%s has just labelled this as %q; keep that, or replace it with yours", first.By, first.Activity)
}

// Edit saves an edit and returns its number, for Undo. Once it returns, the
// edit is on the disk.
func (u User) Edit(ctx context.Context, edit Edit) (int64, error) {
	marks, err := edit.track()
	if err != nil {
		return 0, err
	}
	return store.Write(ctx, u.lib.db, func(tx store.Tx) (int64, error) { return u.apply(tx, edit, marks) })
}

// Undo takes back one of the account's edits. Later edits stand.
func (u User) Undo(ctx context.Context, edit int64) error { return u.setUndone(ctx, edit, true) }

// Redo restores an edit that was undone.
func (u User) Redo(ctx context.Context, edit int64) error { return u.setUndone(ctx, edit, false) }

// track checks the edit's marks, and lays later ones over earlier ones.
func (e Edit) track() (_ diary.Track[string], err error) {
	if e.Verb != Label && e.Verb != Accept && e.Verb != Split && e.Verb != Merge {
		return nil, fault.Invalid.Errorf("%q is not an edit; use label, accept, split or merge", e.Verb)
	}
	if len(e.Marks) == 0 || len(e.Marks) > MaxMarks {
		return nil, fault.Invalid.Errorf("an edit takes 1 to %d ranges, and this has %d; select a different number", MaxMarks, len(e.Marks))
	}
	marks := make([]diary.Piece[string], len(e.Marks))
	for i, mark := range e.Marks {
		if e.Verb == Split {
			mark.End = mark.Start + 1
		}
		if mark.Empty() {
			return nil, fault.Invalid.Errorf("a range must end after it starts; select it again")
		}
		if mark.Activity != "" {
			if mark.Activity, err = cleanActivity(mark.Activity); err != nil {
				return nil, err
			}
		}
		marks[i] = diary.Piece[string]{Span: mark.Intersect(diary.Always), Value: mark.Activity}
	}
	return diary.Flatten(marks), nil
}

func (u User) apply(tx store.Tx, edit Edit, marks diary.Track[string]) (int64, error) {
	scope, err := u.editScope(tx, edit.Day)
	if err != nil {
		return 0, err
	}
	if err := scope.checkCodes(tx, marks); err != nil {
		return 0, err
	}
	labels, err := scope.labels(tx, marks)
	if err != nil {
		return 0, err
	}
	strokes := edit.Verb.strokes(marks, labels)
	if !edit.Force {
		if err := edit.conflict(strokes, labels); err != nil {
			return 0, err
		}
	}

	return scope.save(tx, u.id, edit.Date, strokes)
}

// addStrokes stores the parts of some strokes that a recording has footage for.
// A label on a pause or on deleted time would move with the recording's clock,
// onto footage of another camera.
func addStrokes(tx store.Tx, r store.Recording, edit int64, strokes []diary.Stroke) error {
	parts, err := r.OnFootage(tx, strokes)
	for i := 0; i < len(parts) && err == nil; i++ {
		parts[i].Edit = edit
		err = r.AddStroke(tx, parts[i])
	}
	return err
}

// strokes returns the strokes that carry out a verb on marks, given the labels there.
func (v Verb) strokes(marks diary.Track[string], labels diary.Track[diary.Stroke]) (strokes []diary.Stroke) {
	for _, mark := range marks {
		switch v {
		case Label:
			strokes = append(strokes, diary.Stroke{Verb: diary.Assign, Span: mark.Span, Activity: mark.Value})
		case Accept:
			for _, unlabelled := range labels.Gaps(mark.Span) {
				strokes = append(strokes, diary.Stroke{Verb: diary.Assign, Span: unlabelled, Activity: mark.Value})
			}
		case Split:
			strokes = append(strokes, diary.Stroke{Verb: diary.Split, Span: mark.Span})
		case Merge:
			strokes = append(strokes, diary.Stroke{Verb: diary.Merge, Span: mark.Span})
			if within := labels.Within(mark.Span); len(within) > 0 {
				strokes = append(strokes, diary.Stroke{Verb: diary.Assign, Span: mark.Span, Activity: within[0].Value.Activity})
			}
		}
	}
	return strokes
}

// conflict returns a Conflict if the strokes would change labels that the editor does not know of.
func (e Edit) conflict(strokes []diary.Stroke, labels diary.Track[diary.Stroke]) error {
	var conflict Conflict
	for _, stroke := range strokes {
		for _, label := range labels.Within(stroke.Span) {
			was := label.Value
			known := was.Edit <= e.Seen || slices.Contains(e.Own, was.Edit)
			if stroke.Verb == diary.Assign && !known && was.Activity != stroke.Activity {
				conflict.Theirs = append(conflict.Theirs,
					diary.Event{Span: label.Span, Visibility: diary.Clear, Label: diary.Label{Activity: was.Activity, By: was.By}})
			}
		}
	}
	if len(conflict.Theirs) > 0 {
		return &conflict
	}
	return nil
}

func (u User) setUndone(ctx context.Context, edit int64, undone bool) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		made, err := store.FindEdit(tx, edit, u.id)
		if err != nil {
			return err
		}
		_, narrow := u.mayWith(tx, made.Owner, labelAnyDay)
		if narrow == nil { // its footage may have moved to another date
			made.Date = ""
		}
		scope, err := u.editScope(tx, Day{made.Owner, made.Date})
		if err != nil || scope.coder != made.Coder {
			return cmp.Or(err, store.ErrNoRow)
		}
		if narrow != nil {
			if err := scope.holds(tx, edit); err != nil {
				return err
			}
		}
		return cmp.Or(store.SetUndone(tx, edit, undone), scope.revise(tx), scope.checkLabels(tx))
	})
}
