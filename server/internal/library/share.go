package library

import (
	"cmp"
	"context"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Share is one guest's access to a day.
type Share struct {
	Guest  int64  `json:"guest"`
	Name   string `json:"name"`
	Access Access `json:"access"`
	// Unshared is the footage that has come to the day since, and is still private.
	Unshared []Portion `json:"unshared"`
}

// Share gives the named account access to the footage that one's own day has
// now. An empty access takes it away. Another access than the guest has applies
// to the footage that is already shared; the same one again adds what has come since.
func (u User) Share(ctx context.Context, date diary.Date, guest string, access Access) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		day, err := u.day(tx, Day{Date: date})
		if err != nil {
			return err
		}
		account, err := findAccount(tx, guest)
		switch {
		case err != nil:
			return err
		case account.ID == u.id:
			return fault.Invalid.Errorf("this day is already yours; name another account")
		case access == "":
			return tx.Exec(`DELETE FROM shares WHERE owner = ? AND date = ? AND guest = ?`, u.id, date, account.ID)
		case access != Labels && access != Pictures && access != Blind:
			return fault.Invalid.Errorf("a day cannot be shared as %q; use labels, pictures or blind", access)
		}
		changed, err := store.Column[int64](tx, `UPDATE shares SET access = ?4 WHERE owner = ?1 AND date = ?2 AND guest = ?3 AND access != ?4
			RETURNING guest`, u.id, date, account.ID, access)
		if err != nil || len(changed) > 0 {
			return err
		}
		return cmp.Or(tx.Exec(`INSERT OR IGNORE INTO shares VALUES (?, ?, ?, ?)`, u.id, date, account.ID, access), day.Share(tx, account.ID))
	})
}

func (t *Timeline) addShares(tx store.Tx, g grant) (err error) {
	t.Shares, err = store.All(tx, func(s *Share) []any { return []any{&s.Guest, &s.Name, &s.Access} },
		`SELECT guest, name, access FROM shares JOIN accounts ON id = guest WHERE owner = ? AND date = ? ORDER BY name`, g.owner.ID, g.Date)
	for i := 0; i < len(t.Shares) && err == nil; i++ {
		t.Shares[i].Unshared, err = g.unshared(tx, t.Shares[i].Guest)
	}
	return err
}

// unshared returns the footage of one's own day that its share with a guest does not cover.
func (g grant) unshared(tx store.Tx, guest int64) ([]Portion, error) {
	shared, err := catalog.SharedSpans(tx, g.owner.ID, guest)
	if err != nil {
		return nil, err
	}
	portions := []Portion{}
	for _, r := range g.Recordings {
		var covered diary.Track[bool]
		for _, span := range (rights{shared: shared}).spans(r, g.Date) {
			covered = covered.Paint(span, true)
		}
		portion, err := portionOf(tx, r, gaps(covered, r.On(g.Date))...)
		if err != nil {
			return nil, err
		}
		if len(portion.Spans) > 0 {
			portions = append(portions, portion)
		}
	}
	return portions, nil
}

// unshareEmpty ends the sharing of dates that no longer have footage, where
// their owner could neither see nor end it.
func (u User) unshareEmpty(tx store.Tx) error {
	days, err := u.days(tx, Period{})
	if err != nil {
		return err
	}
	var dates []string
	for _, day := range days {
		dates = append(dates, string(day.Date))
	}
	return tx.Exec(`DELETE FROM shares WHERE owner = ? AND date NOT IN (SELECT value FROM json_each(?))`, u.id, store.List(dates))
}
