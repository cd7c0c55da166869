package library

import (
	"cmp"
	"context"
	"slices"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Queue is a coder's days.
type Queue struct {
	// Open are in the order in which to code them.
	Open     []Assignment `json:"open"`
	Finished int          `json:"finished"`
}

// Queue returns the days that were dealt to the user.
func (u User) Queue(ctx context.Context) (Queue, error) {
	return view(ctx, u, codeDays, func(tx store.Tx, s standing) (Queue, error) {
		queue := Queue{Open: []Assignment{}}
		days, err := u.teamDays(tx, s.Book())
		for _, day := range days {
			queue.Open = append(queue.Open, day.dealt[slices.IndexFunc(day.dealt, u.isCoderOf)])
		}
		all, unread := store.Assignments(tx, s.Book())
		queue.Finished = len(slices.DeleteFunc(all, func(a Assignment) bool { return !u.isCoderOf(a) || a.Finished == 0 }))
		return queue, cmp.Or(err, unread)
	})
}

func (u User) isCoderOf(a Assignment) bool { return a.Coder == u.id }

// Finish hands in one of a coder's days, which they then no longer see. Once
// both coders of a blind day have, the labels on which they agree count.
func (u User) Finish(ctx context.Context, day Day) error {
	finish := func(tx store.Tx) (teamDay, error) {
		s, err := u.mayWith(tx, day.Owner, codeDays)
		if err == nil {
			_, err = u.day(tx, day)
		}
		if err != nil {
			return teamDay{}, err
		}
		return findTeamDay(tx, s.Owner, day.Date)
	}
	d, err := store.Read(ctx, u.lib.db, finish)
	if err == nil && d.isBlind() {
		err = u.lib.refresh(ctx, d.Recordings, always)
	}
	if err != nil {
		return err
	}
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		d, err := finish(tx)
		if err != nil {
			return err
		}
		mine := &d.dealt[slices.IndexFunc(d.dealt, u.isCoderOf)]
		mine.Finished = time.Now().UnixMilli()
		if err := mine.Save(tx); err != nil || !d.isBlind() {
			return err
		}
		return cmp.Or(d.keepProposals(tx), d.countAgreed(tx))
	})
}

// keepProposals stores a blind day's proposals as the model's own coding of it, unless it has
// one. The model is about to learn from this day, and could then no longer be scored on it.
func (d teamDay) keepProposals(tx store.Tx) error {
	study := d.owner.Study
	kept, err := d.Events(tx, study)
	if err != nil || len(diary.Episodes(kept)) > 0 {
		return err
	}
	events, err := d.Events(tx, 0)
	proposals := slices.DeleteFunc(diary.Episodes(events), func(e diary.Event) bool { return !e.Proposed })
	if err != nil || len(proposals) == 0 {
		return err
	}
	var strokes []diary.Stroke
	for _, e := range proposals {
		strokes = append(strokes, diary.Stroke{Verb: diary.Assign, Span: e.Span, Activity: e.Activity})
	}
	scope := d.scope(study)
	_, err = scope.save(tx, study, d.Date, strokes)
	return err
}

// countAgreed labels the time on which a day's two coders agree, where the labels that count have not been edited.
func (d teamDay) countAgreed(tx store.Tx) error {
	if !d.isCodedTwice() {
		return nil
	}
	first, second, err := d.codings(tx)
	edited, unread := d.edited(tx)
	var strokes []diary.Stroke
	for _, agreed := range diary.Agreed(first, second) {
		for _, span := range edited.Gaps(agreed.Span) {
			strokes = append(strokes, diary.Stroke{Verb: diary.Assign, Span: span, Activity: agreed.Value})
		}
	}
	if err = cmp.Or(err, unread); err != nil || len(strokes) == 0 {
		return err
	}
	scope := d.scope(0)
	_, err = scope.save(tx, d.owner.Study, d.Date, strokes)
	return err
}

// secondThoughts is how long a coder may reopen a day that they have finished.
const secondThoughts = time.Minute

// Reopening names a coder's finished day.
type Reopening struct {
	Day
	// Coder is 0 for the user.
	Coder int64 `json:"coder"`
}

// Reopen gives a finished day back to its coder. A lead may always do so. The
// coder may for a short while, unless the day is then coded twice, since a lead may be settling it.
func (u User) Reopen(ctx context.Context, r Reopening) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		a := codeDays
		if r.Coder != 0 {
			a = runStudy
		}
		s, err := u.mayWith(tx, r.Owner, a)
		if err != nil || r.Date.ValidateForm() != nil {
			return cmp.Or(err, store.ErrNoRow)
		}
		d, err := findTeamDay(tx, s.Owner, r.Date)
		i := slices.IndexFunc(d.dealt, func(a Assignment) bool { return a.Coder == cmp.Or(r.Coder, u.id) })
		if err != nil || i < 0 {
			return cmp.Or(err, store.ErrNoRow)
		}
		if m, err := store.FindMember(tx, s.Study, d.dealt[i].Coder); err != nil || m.Role != Coder {
			return fault.Invalid.Errorf("the study no longer has the coder %s; add them again first", d.dealt[i].Name)
		}
		if finished := d.dealt[i].Finished; s.role == Coder && finished > 0 && (d.isCodedTwice() || time.Since(time.UnixMilli(finished)) > secondThoughts) {
			return fault.Forbidden.Errorf("this day is closed now; ask a lead to reopen it")
		}
		d.dealt[i].Finished = 0
		return cmp.Or(d.dealt[i].Save(tx), store.UndoAgreed(tx, s.Owner, r.Date))
	})
}
