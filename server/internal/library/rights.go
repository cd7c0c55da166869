package library

import (
	"cmp"
	"errors"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// terms is how the user may see a day.
type terms struct {
	access Access
	// obscured has the user see only blurred pictures.
	obscured bool
}

// rights is what the user may see of one owner's footage.
type rights struct {
	owner store.Owner
	// always holds for every date that is not in byDate.
	always terms
	byDate map[diary.Date]terms
	// shared is nil unless the user is a guest.
	shared map[int64][]store.SharedSpan
}

// on returns the terms of a date, whose access is "" if there is none.
func (s rights) on(date diary.Date) terms { return cmp.Or(s.byDate[date], s.always) }

// spans returns the stretches of a recording to which the terms of a date apply.
func (s rights) spans(r store.Recording, date diary.Date) (spans []diary.Span) {
	switch access := s.on(date).access; {
	case s.shared != nil:
	case access == "" || r.Held && access != Wearing:
		return nil
	default:
		return []diary.Span{r.Span}
	}
	for _, shared := range s.shared[r.ID] {
		if span := shared.Intersect(r.On(date)); shared.Date == date && !span.Empty() {
			spans = append(spans, span)
		}
	}
	return spans
}

// rightsTo returns what the user may see of an account's or a wearer's footage. An owner of 0
// is the one that the user works within. It returns store.ErrNoRow if that is nothing.
func (u User) rightsTo(tx store.Tx, owner int64) (rights, error) {
	s, err := u.standingWith(tx, owner)
	switch {
	case errors.Is(err, store.ErrNoRow):
		return u.guestRights(tx, cmp.Or(owner, u.within))
	case err != nil || s.Kind == store.StudyOwner:
		return rights{}, cmp.Or(err, store.ErrNoRow)
	case s.role == Coder:
		return u.coderRights(tx, s)
	}
	access := map[Role]Access{self: Own, Lead: Leading, Wearer: Wearing}[s.role]
	return rights{owner: s.Owner, always: terms{access, s.obscured}}, nil
}

// coderRights opens the days that were dealt to a coder, until they are finished.
func (u User) coderRights(tx store.Tx, s standing) (rights, error) {
	dealt, err := store.Assignments(tx, s.ID)
	r := rights{owner: s.Owner, byDate: map[diary.Date]terms{}}
	for _, a := range dealt {
		if a.Coder == u.id && a.Finished == 0 {
			r.byDate[a.Date] = terms{map[bool]Access{false: Pictures, true: Blind}[a.Blind], s.obscured}
		}
	}
	if err != nil || len(r.byDate) == 0 {
		return rights{}, cmp.Or(err, store.ErrNoRow)
	}
	return r, nil
}

func (u User) guestRights(tx store.Tx, owner int64) (r rights, err error) {
	shares, err := store.SharesWith(tx, owner, u.id)
	if err != nil || len(shares) == 0 {
		return rights{}, cmp.Or(err, store.ErrNoRow)
	}
	r.byDate = map[diary.Date]terms{}
	for _, share := range shares {
		r.byDate[share.Date] = terms{Access(share.Access), share.Obscured || u.obscured}
	}
	if r.owner, err = store.FindOwner(tx, owner); err == nil {
		r.shared, err = store.SharedSpans(tx, owner, u.id)
	}
	return r, err
}
