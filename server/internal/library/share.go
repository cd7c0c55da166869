package library

import (
	"context"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Share is one guest's access to a day.
type Share struct {
	Guest  int64  `json:"guest"`
	Name   string `json:"name"`
	Access Access `json:"access"`
	// Obscured has the guest see only blurred pictures.
	Obscured bool `json:"obscured"`
	// Unshared is the footage that has come to the day since, and is still private.
	Unshared []Portion `json:"unshared"`
}

// Share gives the named account access to the footage that one's own day has
// now. An empty access takes it away. A different access applies only to the
// footage that is already shared. Giving the same access again adds the footage that has come since.
func (u User) Share(ctx context.Context, date diary.Date, guest string, access Access) error {
	return u.ShareAs(ctx, date, guest, access, false)
}

// ShareAs is Share with the choice of showing the guest only blurred pictures.
func (u User) ShareAs(ctx context.Context, date diary.Date, guest string, access Access, obscured bool) error {
	return u.change(ctx, shareDays, func(tx store.Tx, _ standing) error {
		day, err := u.day(tx, Day{Date: date})
		if err != nil {
			return err
		}
		account, err := findAccount(tx, guest)
		share := store.Share{Owner: u.id, Guest: account.ID, Date: date, Access: string(access), Obscured: obscured}
		switch {
		case err != nil:
			return err
		case account.ID == u.id:
			return fault.Invalid.Errorf("this day is already yours; name another account")
		case access == "":
			return share.Delete(tx)
		case access != Labels && access != Pictures && access != Blind:
			return fault.Invalid.Errorf("a day cannot be shared as %q; use labels, pictures or blind", access)
		}
		if changed, err := share.Save(tx); err != nil || changed {
			return err
		}
		return day.Share(tx, account.ID)
	})
}

func (t *Timeline) addShares(tx store.Tx, g grant) error {
	shares, err := store.SharesOn(tx, g.owner.ID, g.Date)
	for _, share := range shares {
		unshared, err := g.unshared(tx, share.Guest)
		if err != nil {
			return err
		}
		t.Shares = append(t.Shares, Share{share.Guest, share.GuestName, Access(share.Access), share.Obscured, unshared})
	}
	return err
}

// unshared returns the footage of one's own day that its share with a guest does not cover.
func (g grant) unshared(tx store.Tx, guest int64) ([]Portion, error) {
	shared, err := store.SharedSpans(tx, g.owner.ID, guest)
	if err != nil {
		return nil, err
	}
	portions := []Portion{}
	for _, r := range g.Recordings {
		var covered diary.Track[bool]
		for _, span := range (rights{shared: shared}).spans(r, g.Date) {
			covered = covered.Paint(span, true)
		}
		portion, err := portionOf(tx, r, covered.Gaps(r.On(g.Date))...)
		if err != nil {
			return nil, err
		}
		if len(portion.Spans) > 0 {
			portions = append(portions, portion)
		}
	}
	return portions, nil
}
