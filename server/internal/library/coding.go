package library

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"egolens/server/internal/library/dealing"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Deal says how to deal out the days that lack a coder.
type Deal struct {
	// Coders are accounts that have that role.
	Coders []int64 `json:"coders"`
	// Twice is the share of the days, from 0 to 1, that two coders each code blind.
	Twice float64 `json:"twice"`
}

// Dealt counts the days that a deal gave out, and those of them that are blind.
type Dealt struct {
	Days  int `json:"days"`
	Blind int `json:"blind"`
}

// Deal gives out the released days that have no coder, and the blind ones that have lost one.
func (u User) Deal(ctx context.Context, deal Deal) (Dealt, error) {
	deal.Coders = slices.Compact(slices.Sorted(slices.Values(deal.Coders)))
	return write(ctx, u, runStudy, func(tx store.Tx, s standing) (dealt Dealt, _ error) {
		if err := deal.check(tx, s.Book()); err != nil {
			return dealt, err
		}
		days, err := u.teamDays(tx, s.Book())
		hands := make([]dealing.Day, len(days))
		for i := 0; i < len(days) && err == nil; i++ {
			hands[i], err = days[i].hand(tx)
		}
		if err != nil {
			return dealt, err
		}
		dealing.Deal(hands, deal.Coders, deal.Twice, rand.New(rand.NewPCG(uint64(s.Book()), uint64(len(days)))))
		for i, day := range days {
			added := hands[i].Coders[len(day.dealt):]
			for _, coder := range added {
				err = cmp.Or(err, Assignment{Wearer: day.owner.ID, Date: day.Date, Coder: coder, Blind: hands[i].Blind}.Save(tx))
			}
			if len(added) > 0 {
				if dealt.Days++; hands[i].Blind {
					dealt.Blind++
				}
			}
		}
		return dealt, err
	})
}

// hand returns the day as it is before a deal. One that has blind labels stays blind, though its coders have gone.
func (d teamDay) hand(tx store.Tx) (dealing.Day, error) {
	edited, err := d.edited(tx)
	hand := dealing.Day{Wearer: d.owner.ID, Blind: d.isBlind(), Labelled: len(edited) > 0}
	for _, a := range d.dealt {
		hand.Coders = append(hand.Coders, a.Coder)
	}
	for i := 0; i < len(d.Recordings) && len(d.dealt) == 0 && err == nil; i++ {
		var coders []int64
		coders, err = d.Recordings[i].Coders(tx, d.Recordings[i].On(d.Date))
		hand.Blind = hand.Blind || len(coders) > 0
	}
	return hand, err
}

func (d Deal) check(tx store.Tx, study int64) error {
	book, err := store.Activities(tx, study)
	switch {
	case err != nil:
		return err
	case len(book) == 0:
		return fault.Invalid.Errorf("coders can use only the code book's activities, and it has none; add them first")
	case !(d.Twice >= 0 && d.Twice <= 1):
		return fault.Invalid.Errorf("from 0 to 100%% of the days can be coded twice; give another share")
	case len(d.Coders) == 0:
		return fault.Invalid.Errorf("no coder is chosen; choose at least one")
	case len(d.Coders) == 1 && d.Twice > 0:
		return fault.Invalid.Errorf("coding days twice takes two coders; choose another, or a share of 0")
	}
	for _, coder := range d.Coders {
		if m, err := store.FindMember(tx, study, coder); err != nil || m.Role != Coder {
			return fault.Invalid.Errorf("one of those chosen is not a coder in this study, or no longer; reload the page")
		}
	}
	return nil
}

// TakeBack takes a coder's unfinished days back, so that they can be dealt again. The labels on them stay.
func (u User) TakeBack(ctx context.Context, coder int64) error {
	return u.change(ctx, runStudy, func(tx store.Tx, s standing) error {
		return Member{Study: s.Book(), Account: coder}.DropUnfinished(tx)
	})
}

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
			return fault.Invalid.Errorf("%s is no longer a coder in this study; add them again first", d.dealt[i].Name)
		}
		if finished := d.dealt[i].Finished; s.role == Coder && finished > 0 && (d.isCodedTwice() || time.Since(time.UnixMilli(finished)) > secondThoughts) {
			return fault.Forbidden.Errorf("this day is closed now; ask a lead to reopen it")
		}
		d.dealt[i].Finished = 0
		return cmp.Or(d.dealt[i].Save(tx), store.UndoAgreed(tx, s.Owner, r.Date))
	})
}
