package library

import (
	"cmp"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// editScope is the footage whose labels the user may change.
type editScope struct {
	owner store.Owner
	coder int64
	// Each recording's span is narrowed to the part that may be changed.
	recordings []store.Recording
}

// editScope returns the scope of a day or, if the day has no date, of all its owner's footage.
func (u User) editScope(tx store.Tx, day Day) (editScope, error) {
	if day.Date == "" {
		s, err := u.mayWith(tx, day.Owner, labelAnyDay)
		if err != nil || s.Kind == store.StudyOwner { // whose only edits are renames
			return editScope{owner: s.Owner}, err
		}
		recordings, err := s.recordings(tx, diary.Always)
		return editScope{owner: s.Owner, recordings: recordings}, err
	}
	g, err := u.day(tx, day)
	if err != nil {
		return editScope{}, err
	}
	switch g.access {
	case Labels:
		return editScope{}, fault.Forbidden.Errorf("this day is shared as labels only; ask %s to share its pictures", g.owner.Name)
	case Wearing:
		return editScope{}, fault.Forbidden.Errorf("the study's team labels your days; tell them if a label is wrong")
	default:
		return g.scope(g.coder), nil
	}
}

// scope returns all of the day, for a blind coder or with 0 for the labels that count.
func (g grant) scope(coder int64) editScope {
	recordings := slices.Clone(g.Recordings)
	for i, r := range recordings {
		recordings[i].Span = r.On(g.Date)
	}
	return editScope{g.owner, coder, recordings}
}

// checkCodes refuses, in a study, any activity that its code book lacks.
func (s *editScope) checkCodes(tx store.Tx, marks diary.Track[string]) error {
	if s.owner.Study == 0 {
		return nil
	}
	isCode, err := codesOf(tx, s.owner.Study)
	for _, mark := range marks {
		if err == nil && !isCode[mark.Value] {
			return fault.Invalid.Errorf("%q is not in the study's code book; choose one of its activities, or have a lead add it", mark.Value)
		}
	}
	return err
}

// checkLabels refuses an undo or a redo that has left a study with labels outside its code book.
func (s *editScope) checkLabels(tx store.Tx) (err error) {
	used := map[string]bool{}
	switch s.owner.Kind {
	case store.AccountOwner:
		return nil
	case store.StudyOwner:
		used, err = usedInStudy(tx, s.owner.ID)
	case store.WearerOwner:
		for _, r := range s.recordings {
			err = cmp.Or(err, addUsed(tx, used, r, r.Span, []int64{s.coder}))
		}
	}
	isCode, unread := codesOf(tx, s.owner.Book())
	for activity := range used {
		if !isCode[activity] {
			return cmp.Or(unread, fault.Invalid.Errorf("that would leave labels of %q, which is not in the study's code book; rename or relabel instead", activity))
		}
	}
	return cmp.Or(err, unread)
}

// codesOf returns what a study's footage can be labelled with.
func codesOf(tx store.Tx, study int64) (map[string]bool, error) {
	book, err := store.Activities(tx, study)
	isCode := map[string]bool{"": true, diary.NoActivity: true}
	for _, name := range book {
		isCode[name] = true
	}
	return isCode, err
}

// save stores some strokes as one edit, and returns its number.
func (s *editScope) save(tx store.Tx, author int64, date diary.Date, strokes []diary.Stroke) (int64, error) {
	id, err := store.AddEdit(tx, store.Edit{Owner: s.owner.ID, Author: author, Coder: s.coder, Date: date})
	// Each camera that was running gets the stroke, so that it moves with that camera's clock.
	for i := 0; i < len(s.recordings) && err == nil; i++ {
		err = addStrokes(tx, s.recordings[i], id, strokes)
	}
	return id, cmp.Or(err, s.revise(tx))
}

// labels narrows the scope to the recordings that some marks touch, and returns their labels.
func (s *editScope) labels(tx store.Tx, marks diary.Track[string]) (diary.Track[diary.Stroke], error) {
	s.recordings = slices.DeleteFunc(s.recordings, func(r store.Recording) bool { return len(marks.Within(r.Span)) == 0 })
	if len(s.recordings) == 0 {
		return nil, fault.Invalid.Errorf("there is no footage in that range; select one that has some")
	}
	reach := marks[0].Union(marks[len(marks)-1].Span)
	strokes, err := store.CombinedStrokes(tx, s.recordings, func(r store.Recording) diary.Span { return r.Intersect(reach) }, s.coder)
	return diary.Labels(strokes), err
}

// revise has the owner's models learn from a change. They never see blind labels.
func (s *editScope) revise(tx store.Tx) error {
	if s.coder != 0 {
		return nil
	}
	return store.Revise(tx, s.owner.ID)
}

// holds refuses an edit of which any part lies outside the scope. That happens
// to a guest's edit when its footage moves to another day.
func (s *editScope) holds(tx store.Tx, edit int64) error {
	open := map[int64]diary.Track[bool]{}
	for _, r := range s.recordings {
		open[r.ID] = open[r.ID].Paint(r.Span, true)
	}
	strokes, err := store.EditedSpans(tx, edit)
	for _, stroke := range strokes {
		if len(open[stroke.Value].Gaps(stroke.Span)) > 0 {
			return fault.NotFound.Errorf("that change is on footage which is no longer shared with you; ask its owner")
		}
	}
	return err
}
