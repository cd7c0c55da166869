package library

import (
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// editScope is the footage whose labels the user may change.
type editScope struct {
	owner, coder int64
	// Each recording's span is narrowed to the part that may be changed.
	recordings []store.Recording
}

// editScope returns the scope of a day or, if the day has no date, of all the user's own footage.
func (u User) editScope(tx store.Tx, day Day) (editScope, error) {
	if day.Date == "" && (day.Owner == 0 || day.Owner == u.id) {
		recordings, err := store.Recordings(tx, u.id, diary.Always)
		return editScope{owner: u.id, recordings: recordings}, err
	}
	g, err := u.day(tx, day)
	if err != nil {
		return editScope{}, err
	}
	if !g.access.seesFootage() {
		return editScope{}, fault.Forbidden.Errorf("this day is shared as labels only; ask %s to share its pictures", g.owner.Name)
	}
	for i, r := range g.Recordings {
		g.Recordings[i].Span = r.On(g.Date)
	}
	return editScope{g.owner.ID, g.coder, g.Recordings}, nil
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
	return store.Revise(tx, s.owner)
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
