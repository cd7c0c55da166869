package library

import (
	"cmp"
	"context"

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

// grant is a day that the user may see. Only this file makes one. In a guest's grant a
// recording appears once for each shared stretch, with its Span narrowed to that stretch.
type grant struct {
	store.Day
	owner  Account
	user   int64
	access Access
	// coder is the user when coding blind, and otherwise 0.
	coder int64
	// proposals is nil for the owner.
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
	owner, rights, err := u.rightsTo(tx, period.Owner)
	if err != nil {
		return nil, err
	}
	var proposals *guestProposals
	if !rights.own {
		proposals = &guestProposals{guest: u, owner: owner.ID}
	}
	days, err := store.Days(tx, owner.ID, period.From, period.To)
	var grants []grant
	for _, day := range days {
		g := grant{Day: store.Day{Date: day.Date}, owner: owner, user: u.id, access: rights.on(day.Date), proposals: proposals}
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

// rights is what the user may see of one account's footage.
type rights struct {
	own    bool
	access map[diary.Date]Access
	shared map[int64][]store.SharedSpan
}

// on returns the access to a date: "" for none.
func (s rights) on(date diary.Date) Access {
	if s.own {
		return Own
	}
	return s.access[date]
}

// spans returns the stretches of a recording to which the access to a date applies.
func (s rights) spans(r store.Recording, date diary.Date) (spans []diary.Span) {
	if s.own {
		return []diary.Span{r.Span}
	}
	for _, shared := range s.shared[r.ID] {
		if span := shared.Intersect(r.On(date)); shared.Date == date && !span.Empty() {
			spans = append(spans, span)
		}
	}
	return spans
}

// rightsTo returns an owner's account and what the user may see of it. An owner of 0
// is the user. It returns store.ErrNoRow if the owner has shared nothing with the user.
func (u User) rightsTo(tx store.Tx, owner int64) (Account, rights, error) {
	account, err := store.FindAccount(tx, cmp.Or(owner, u.id))
	if err != nil || account.ID == u.id {
		return account, rights{own: err == nil}, err
	}
	shares, err := store.SharesWith(tx, owner, u.id)
	if err != nil || len(shares) == 0 {
		return Account{}, rights{}, cmp.Or(err, store.ErrNoRow)
	}
	s := rights{access: map[diary.Date]Access{}}
	for _, share := range shares {
		s.access[share.Date] = Access(share.Access)
	}
	s.shared, err = store.SharedSpans(tx, owner, u.id)
	return account, s, err
}

// footage returns a recording, and the user's access wherever its pictures may be seen.
func (u User) footage(tx store.Tx, recording int64) (r store.Recording, visible diary.Track[Access], err error) {
	if r, err = store.FindRecording(tx, recording); err != nil {
		return r, nil, err
	}
	_, rights, err := u.rightsTo(tx, r.Owner)
	for _, date := range r.Dates(r.Span) {
		if access := rights.on(date); access.seesFootage() {
			for _, span := range rights.spans(r, date) {
				visible = visible.Paint(span, access)
			}
		}
	}
	return r, visible, err
}

// audience returns how the user may watch a video, if any of it may be watched.
func (u User) audience(tx store.Tx, video store.File) (playback.Audience, error) {
	r, visible, err := u.footage(tx, video.Recording)
	if err != nil || len(visible.Within(video.Span)) == 0 {
		return playback.Audience{}, cmp.Or(err, store.ErrNoRow)
	}
	audience := playback.Audience{Guest: r.Owner != u.id}
	for _, span := range visible.Gaps(video.Span) {
		audience.Withheld = append(audience.Withheld, video.Seconds(span))
	}
	return audience, nil
}

// visibleMoment is a moment whose picture the user may see.
type visibleMoment struct {
	store.Moment
	recording store.Recording
	access    Access
}

func (u User) moment(tx store.Tx, id int64) (visibleMoment, error) {
	m, err := store.FindMoment(tx, id)
	if err != nil {
		return visibleMoment{}, err
	}
	r, visible, err := u.footage(tx, m.Recording)
	if err != nil {
		return visibleMoment{}, err
	}
	access, ok := visible.At(m.Time)
	if !ok {
		return visibleMoment{}, store.ErrNoRow
	}
	return visibleMoment{m, r, access}, nil
}

// ownRecording returns one of the user's own recordings.
func (u User) ownRecording(tx store.Tx, id int64) (store.Recording, error) {
	r, err := store.FindRecording(tx, id)
	if err == nil && r.Owner != u.id {
		return store.Recording{}, store.ErrNoRow
	}
	return r, err
}

// visibleDays is days in a transaction of its own.
func (u User) visibleDays(ctx context.Context, period Period) ([]grant, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]grant, error) { return u.days(tx, period) })
}
