package library

import (
	"slices"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// sheet is the labels that the user may change.
type sheet struct {
	owner, coder int64
	// Each recording's span is narrowed to the part that may be changed.
	recordings []catalog.Recording
}

// sheet returns the labels of a day, or without a date all of one's own.
func (u User) sheet(tx store.Tx, day Day) (sheet, error) {
	if day.Date == "" && (day.Owner == 0 || day.Owner == u.id) {
		recordings, err := catalog.Recordings(tx, u.id, diary.Always)
		return sheet{owner: u.id, recordings: recordings}, err
	}
	g, err := u.day(tx, day)
	if err != nil {
		return sheet{}, err
	}
	if !g.access.seesFootage() {
		return sheet{}, fault.Forbidden.Errorf("this day is shared as labels only; ask %s to share its pictures", g.owner.Name)
	}
	for i, r := range g.Recordings {
		g.Recordings[i].Span = r.On(g.Date)
	}
	return sheet{g.owner.ID, g.coder, g.Recordings}, nil
}

// labels narrows the sheet to the recordings that some marks touch, and returns their labels.
func (s *sheet) labels(tx store.Tx, marks diary.Track[string]) (diary.Track[diary.Stroke], error) {
	s.recordings = slices.DeleteFunc(s.recordings, func(r catalog.Recording) bool { return len(marks.Within(r.Span)) == 0 })
	if len(s.recordings) == 0 {
		return nil, fault.Invalid.Errorf("there is no footage in that range; select one that has some")
	}
	reach := marks[0].Union(marks[len(marks)-1].Span)
	var strokes []diary.Stroke
	for _, r := range s.recordings {
		own, err := r.Strokes(tx, r.Intersect(reach), s.coder)
		if err != nil {
			return nil, err
		}
		strokes = append(strokes, own...)
	}
	catalog.SortStrokes(strokes)
	return diary.Labels(strokes), nil
}

// revise has the owner's models learn from a change. They never see blind labels.
func (s *sheet) revise(tx store.Tx) error {
	if s.coder != 0 {
		return nil
	}
	return catalog.Revise(tx, s.owner)
}
