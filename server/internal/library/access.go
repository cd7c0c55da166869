package library

import (
	"context"
	"errors"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Access is what an account may do with a day.
type Access string

// The kinds of access.
const (
	Own      Access = "own"
	Labels   Access = "labels"   // see its events and labels
	Pictures Access = "pictures" // see its footage too, and change its labels
	Blind    Access = "blind"    // see its footage, and label it afresh without seeing anyone's labels
	Leading  Access = "leading"  // as with one's own, for the lead of a study, once its wearer has released it
	Wearing  Access = "wearing"  // see its footage and labels, and delete footage, for its wearer in a study
)

func (a Access) seesFootage() bool { return a != "" && a != Labels }

func (a Access) seesLabels() bool { return a != "" && a != Blind }

// seesFiles is about the original files, with their paths and metadata.
func (t terms) seesFiles() bool {
	return (t.access == Own || t.access == Leading || t.access == Wearing) && !t.obscured
}

// Day names an account's or a wearer's day.
type Day struct {
	// Owner is 0 for the one that the user works within.
	Owner int64      `json:"owner"`
	Date  diary.Date `json:"date"`
}

// Period is a range of an account's or a wearer's days. Both ends count, and an empty one is open.
type Period struct {
	// Owner is as in Day. Only the days that the user may see count.
	Owner int64      `json:"owner"`
	From  diary.Date `json:"from"`
	To    diary.Date `json:"to"`
}

// grant is a day that the user may see. Only this file makes one for a user. In a guest's grant a
// recording appears once for each shared stretch, with its Span narrowed to that stretch.
type grant struct {
	store.Day
	terms
	owner store.Owner
	user  int64
	// coder is the user when coding blind, and otherwise 0.
	coder int64
	// proposals is nil unless the user is a guest.
	proposals *guestProposals
}

func (g grant) name() Day { return Day{g.owner.ID, g.Date} }

func (g grant) events(tx store.Tx) ([]diary.Event, error) {
	events, err := g.Events(tx, g.coder)
	if err == nil && g.proposals != nil {
		err = g.proposals.hidePrivate(tx, events)
	}
	return events, err
}

// day returns a day that the user may see.
func (u User) day(tx store.Tx, day Day) (grant, error) {
	if err := day.Date.ValidateForm(); err != nil {
		return grant{}, fault.Invalid.Errorf("%w", err)
	}
	grants, err := u.days(tx, Period{day.Owner, day.Date, day.Date})
	switch {
	case err != nil:
		return grant{}, err
	case len(grants) == 0:
		return grant{}, store.ErrNoRow
	}
	return grants[0], nil
}

// days returns the days of a period that the user may see.
func (u User) days(tx store.Tx, period Period) ([]grant, error) {
	for _, date := range []diary.Date{period.From, period.To} {
		if err := date.ValidateForm(); date != "" && err != nil {
			return nil, fault.Invalid.Errorf("%w", err)
		}
	}
	rights, err := u.rightsTo(tx, period.Owner)
	if err != nil {
		return nil, err
	}
	var proposals *guestProposals
	if rights.shared != nil {
		proposals = &guestProposals{guest: u, owner: rights.owner.ID}
	}
	days, err := store.Days(tx, rights.owner.ID, period.From, period.To)
	var grants []grant
	for _, day := range days {
		g := grant{Day: store.Day{Date: day.Date}, terms: rights.on(day.Date), owner: rights.owner, user: u.id, proposals: proposals}
		for _, r := range day.Recordings {
			for _, span := range rights.spans(r, day.Date) {
				r.Span = span
				g.Recordings = append(g.Recordings, r)
			}
		}
		if g.access == Blind {
			g.coder = u.id
		}
		if len(g.Recordings) > 0 {
			grants = append(grants, g)
		}
	}
	return grants, err
}

// studyDays returns the days of all a study's wearers that the user may see, in order of wearer.
func (u User) studyDays(tx store.Tx, study int64, from, to diary.Date) (all []grant, _ error) {
	wearers, err := wearersOf(tx, study)
	for _, wearer := range wearers {
		days, err := u.days(tx, Period{wearer.ID, from, to})
		if err != nil && !errors.Is(err, store.ErrNoRow) {
			return nil, err
		}
		all = append(all, days...)
	}
	return all, err
}

// allDays returns the days that use an owner's code book, as far as the user may see them.
func (u User) allDays(tx store.Tx, owner store.Owner) ([]grant, error) {
	if owner.Kind == store.AccountOwner {
		return u.days(tx, Period{Owner: owner.ID})
	}
	return u.studyDays(tx, owner.Book(), "", "")
}

// visibleDays is days in a transaction of its own.
func (u User) visibleDays(ctx context.Context, period Period) ([]grant, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]grant, error) { return u.days(tx, period) })
}
