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
}

// Share gives the named account access to one's own day. An empty access takes it away.
func (u User) Share(ctx context.Context, date diary.Date, guest string, access Access) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		if _, err := u.day(tx, Day{Date: date}); err != nil {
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
		return tx.Exec(`REPLACE INTO shares VALUES (?, ?, ?, ?)`, u.id, date, account.ID, access)
	})
}

func (t *Timeline) addShares(tx store.Tx, g grant) (err error) {
	t.Shares, err = store.All(tx, func(s *Share) []any { return []any{&s.Guest, &s.Name, &s.Access} },
		`SELECT guest, name, access FROM shares JOIN accounts ON id = guest WHERE owner = ? AND date = ? ORDER BY name`, g.owner.ID, g.Date)
	return err
}

// unshareEmpty ends the sharing of dates that no longer have footage, so that
// what comes to them later is private.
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

// Comparison sets a day's labels, as First, against one blind coder's, as Second.
type Comparison struct {
	Coder string `json:"coder"`
	diary.Agreement
}

// Compare returns a comparison for each blind coder of a day.
func (u User) Compare(ctx context.Context, day Day) ([]Comparison, error) {
	return store.View(ctx, u.lib.db, func(tx store.Tx) ([]Comparison, error) {
		g, err := u.day(tx, day)
		if err != nil {
			return nil, err
		}
		if !g.access.seesLabels() {
			return nil, fault.Forbidden.Errorf("you are coding this day blind; when you have finished, ask %s to share its labels", g.owner.Name)
		}
		first, err := g.events(tx)
		if err != nil {
			return nil, err
		}
		coders, err := store.All(tx, (*Account).fields,
			selectAccounts+`WHERE id IN (SELECT coder FROM edits WHERE owner = ? AND NOT undone) ORDER BY name`, g.owner.ID)
		if err != nil {
			return nil, err
		}
		comparisons := []Comparison{}
		for _, coder := range coders {
			second, err := g.Events(tx, coder.ID)
			if err != nil {
				return nil, err
			}
			if len(diary.Episodes(second)) > 0 {
				comparisons = append(comparisons, Comparison{coder.Name, diary.Compare(first, second)})
			}
		}
		return comparisons, nil
	})
}
