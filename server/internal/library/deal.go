package library

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"egolens/server/internal/library/dealing"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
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
			if len(hands[i].Coders) == len(day.dealt) {
				continue
			}
			if err = cmp.Or(err, day.give(tx, hands[i])); hands[i].Blind {
				dealt.Blind++
			}
			dealt.Days++
		}
		detail := fmt.Sprintf("days dealt: %d, and coded twice: %d", dealt.Days, dealt.Blind)
		return dealt, cmp.Or(err, u.log(tx, LogEntry{Study: s.Book(), Deed: store.Changed, Detail: detail}))
	})
}

// give stores the coders that a deal has added to the day.
func (d teamDay) give(tx store.Tx, hand dealing.Day) (err error) {
	a := Assignment{Wearer: d.owner.ID, Date: d.Date, Blind: hand.Blind}
	if a.Since, err = store.LastEdit(tx, a.Wearer); len(d.dealt) > 0 {
		a.Since = d.dealt[0].Since
	}
	for _, a.Coder = range hand.Coders[len(d.dealt):] {
		err = cmp.Or(err, a.Save(tx))
	}
	return err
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
