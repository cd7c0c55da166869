package library

import (
	"cmp"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Assignment gives a wearer's day to a coder.
type Assignment = store.Assignment

// teamDay is a day of a study with its coders.
type teamDay struct {
	grant
	dealt []Assignment
}

// teamDays returns the days of a study that the user may see, in order of wearer.
func (u User) teamDays(tx store.Tx, study int64) ([]teamDay, error) {
	assignments, err := store.Assignments(tx, study)
	if err != nil {
		return nil, err
	}
	byDay := map[Day][]Assignment{}
	for _, a := range assignments {
		byDay[Day{a.Wearer, a.Date}] = append(byDay[Day{a.Wearer, a.Date}], a)
	}
	grants, err := u.studyDays(tx, study, "", "")
	days := make([]teamDay, len(grants))
	for i, g := range grants {
		days[i] = teamDay{g, byDay[g.name()]}
	}
	return days, err
}

// findTeamDay returns a wearer's day as the study's team has it, whatever the user may see of it.
func findTeamDay(tx store.Tx, wearer store.Owner, date diary.Date) (teamDay, error) {
	day := teamDay{grant: grant{Day: store.Day{Date: date}, owner: wearer}}
	days, err := store.Days(tx, wearer.ID, date, date)
	if err != nil || len(days) == 0 {
		return day, store.ErrNoRow
	}
	day.Recordings = slices.DeleteFunc(days[0].Recordings, func(r store.Recording) bool { return r.Held })
	if len(day.Recordings) == 0 {
		return day, store.ErrNoRow
	}
	day.dealt, err = store.Assignments(tx, wearer.ID)
	day.dealt = slices.DeleteFunc(day.dealt, func(a Assignment) bool { return a.Date != date })
	return day, err
}

func (d teamDay) isBlind() bool { return len(d.dealt) > 0 && d.dealt[0].Blind }

// isCodedTwice reports whether both of a blind day's coders have finished it.
func (d teamDay) isCodedTwice() bool {
	return len(d.dealt) == 2 && d.dealt[0].Finished > 0 && d.dealt[1].Finished > 0
}

// codings returns the events of a day that is coded twice, as each coder has them.
func (d teamDay) codings(tx store.Tx) (first, second []diary.Event, err error) {
	if first, err = d.Events(tx, d.dealt[0].Coder); err == nil {
		second, err = d.Events(tx, d.dealt[1].Coder)
	}
	return first, second, err
}

// unsettled returns the differences between a day's two coders that no edit of the labels that count has touched.
func (d teamDay) unsettled(tx store.Tx) (open []diary.Difference, _ error) {
	if !d.isCodedTwice() {
		return nil, nil
	}
	first, second, err := d.codings(tx)
	if err != nil {
		return nil, err
	}
	settled, err := d.edited(tx)
	for _, difference := range diary.Differences(first, second) {
		for _, difference.Span = range settled.Gaps(difference.Span) {
			open = append(open, difference)
		}
	}
	return open, err
}

// edited returns the time on which the labels that count have been given or cleared, since
// the day was dealt if it has been. Older labels, such as imported ones, give way to the coders'.
func (d teamDay) edited(tx store.Tx) (diary.Track[bool], error) {
	var edited []diary.Piece[bool]
	for _, r := range d.Recordings {
		strokes, err := r.Strokes(tx, r.On(d.Date), 0)
		if err != nil {
			return nil, err
		}
		for _, stroke := range strokes {
			if stroke.Verb == diary.Assign && (len(d.dealt) == 0 || stroke.Edit > d.dealt[0].Since) {
				edited = append(edited, diary.Piece[bool]{Span: stroke.Span})
			}
		}
	}
	return diary.Flatten(edited), nil
}

// blindEvents returns the events of each blind coder who has finished the day, one after the other, and then those that the model proposed for it.
func (g grant) blindEvents(tx store.Tx) (all []diary.Event, _ error) {
	d, err := findTeamDay(tx, g.owner, g.Date)
	if err != nil || !d.isBlind() {
		return nil, err
	}
	for _, a := range d.dealt {
		if a.Finished > 0 {
			events, unread := d.Events(tx, a.Coder)
			all, err = append(all, events...), cmp.Or(err, unread)
		}
	}
	proposed, unread := d.Events(tx, g.owner.Study)
	for i := range proposed {
		proposed[i].Proposed, proposed[i].By = true, "the study's model"
	}
	return append(all, proposed...), cmp.Or(err, unread)
}

func (t *Timeline) addBlindCoders(tx store.Tx, g grant) error {
	d, err := findTeamDay(tx, g.owner, g.Date)
	for i := 0; i < len(d.dealt) && d.isBlind() && !d.isCodedTwice(); i++ {
		t.BlindCoders = append(t.BlindCoders, d.dealt[i].Name)
	}
	return err
}
