package library

import (
	"cmp"
	"context"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/playback"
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
)

func (a Access) seesFootage() bool { return a == Own || a == Pictures || a == Blind }

func (a Access) seesLabels() bool { return a == Own || a == Pictures || a == Labels }

// Day names one account's day.
type Day struct {
	// Owner is 0 for one's own.
	Owner int64      `json:"owner"`
	Date  diary.Date `json:"date"`
}

// Period is a range of one account's days. Both ends count, and an empty one is open.
type Period struct {
	// Owner is 0 for one's own. Of another's days, only those shared count.
	Owner int64      `json:"owner"`
	From  diary.Date `json:"from"`
	To    diary.Date `json:"to"`
}

// grant is a day that the user may see. Only this file makes one.
type grant struct {
	catalog.Day
	owner  Account
	access Access
	// coder is the user when coding blind, and otherwise 0.
	coder int64
}

func (g grant) name() Day { return Day{g.owner.ID, g.Date} }

func (g grant) events(tx store.Tx) ([]diary.Event, error) { return g.Events(tx, g.coder) }

// day returns a day that the user may see.
func (u User) day(tx store.Tx, day Day) (grant, error) {
	if err := day.Date.Validate(); err != nil {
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
		if err := date.Validate(); date != "" && err != nil {
			return nil, fault.Invalid.Errorf("%w", err)
		}
	}
	owner, shares, err := u.host(tx, period.Owner)
	if err != nil {
		return nil, err
	}
	days, err := catalog.Days(tx, owner.ID, period.From, period.To)
	var grants []grant
	for _, day := range days {
		if g := (grant{Day: day, owner: owner, access: shares(day.Date)}); g.access != "" {
			if g.access == Blind {
				g.coder = u.id
			}
			grants = append(grants, g)
		}
	}
	return grants, err
}

// host returns the user's own account or one that has shared with it, and the
// user's access to each of that account's dates: "" for none.
func (u User) host(tx store.Tx, owner int64) (Account, func(diary.Date) Access, error) {
	account, err := u.lib.As(cmp.Or(owner, u.id)).account(tx)
	if err != nil || account.ID == u.id {
		return account, func(diary.Date) Access { return Own }, err
	}
	var (
		date   diary.Date
		access Access
		shares = map[diary.Date]Access{}
	)
	err = tx.Each([]any{&date, &access}, func() error {
		shares[date] = access
		return nil
	}, `SELECT date, access FROM shares WHERE owner = ? AND guest = ?`, owner, u.id)
	if err != nil || len(shares) == 0 {
		return Account{}, nil, cmp.Or(err, store.ErrNoRow)
	}
	return account, func(date diary.Date) Access { return shares[date] }, nil
}

// footage returns a recording and the user's access to each of its owner's dates.
func (u User) footage(tx store.Tx, recording int64) (catalog.Recording, func(diary.Date) Access, error) {
	r, err := catalog.FindRecording(tx, recording)
	if err != nil {
		return r, nil, err
	}
	_, shares, err := u.host(tx, r.Owner)
	return r, shares, err
}

// audience returns how the user may watch a video, if any of it may be watched.
func (u User) audience(tx store.Tx, video catalog.File) (playback.Audience, error) {
	r, shares, err := u.footage(tx, video.Recording)
	if err != nil {
		return playback.Audience{}, err
	}
	audience, dates := playback.Audience{Guest: r.Owner != u.id}, r.Dates(video.Span)
	for _, date := range dates {
		if !shares(date).seesFootage() {
			audience.Withheld = append(audience.Withheld, video.Seconds(date.In(r.Location())))
		}
	}
	if len(audience.Withheld) == len(dates) {
		return playback.Audience{}, store.ErrNoRow
	}
	return audience, nil
}

// visibleMoment is a moment whose picture the user may see.
type visibleMoment struct {
	catalog.Moment
	recording catalog.Recording
	access    Access
}

func (u User) moment(tx store.Tx, id int64) (visibleMoment, error) {
	m, err := catalog.FindMoment(tx, id)
	if err != nil {
		return visibleMoment{}, err
	}
	r, shares, err := u.footage(tx, m.Recording)
	if err != nil {
		return visibleMoment{}, err
	}
	access := shares(diary.DateAt(m.Time, r.Location()))
	if !access.seesFootage() {
		return visibleMoment{}, store.ErrNoRow
	}
	return visibleMoment{m, r, access}, nil
}

// ownRecording returns one of the user's own recordings.
func (u User) ownRecording(tx store.Tx, id int64) (catalog.Recording, error) {
	r, err := catalog.FindRecording(tx, id)
	if err == nil && r.Owner != u.id {
		return catalog.Recording{}, store.ErrNoRow
	}
	return r, err
}

// visibleDays is days in a transaction of its own.
func (u User) visibleDays(ctx context.Context, period Period) ([]grant, error) {
	return store.View(ctx, u.lib.db, func(tx store.Tx) ([]grant, error) { return u.days(tx, period) })
}
