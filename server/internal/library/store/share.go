package store

import (
	"cmp"

	"egolens/shared/diary"
)

// Share gives a guest access to an owner's day. Package library says what each access allows.
type Share struct {
	Owner, Guest int64
	Date         diary.Date
	Access       string
	// Obscured has the guest see only blurred pictures.
	Obscured bool
	// GuestName is filled in when a share is read.
	GuestName string
}

const selectShares = `SELECT owner, guest, date, access, obscured, name FROM shares JOIN accounts ON id = guest `

func (s *Share) fields() []any {
	return []any{&s.Owner, &s.Guest, &s.Date, &s.Access, &s.Obscured, &s.GuestName}
}

// SharesWith returns the shares that an owner has given to a guest.
func SharesWith(tx Tx, owner, guest int64) ([]Share, error) {
	return queryAll(tx, (*Share).fields, selectShares+`WHERE owner = ? AND guest = ?`, owner, guest)
}

// SharesOn returns the shares of an owner's day, in order of their guests' names.
func SharesOn(tx Tx, owner int64, date diary.Date) ([]Share, error) {
	return queryAll(tx, (*Share).fields, selectShares+`WHERE owner = ? AND date = ? ORDER BY name`, owner, date)
}

// SharingOwners returns the accounts that have shared a day with a guest.
func SharingOwners(tx Tx, guest int64) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT DISTINCT owner FROM shares WHERE guest = ?`, guest)
}

// Save stores the share. It reports whether the guest had another access to that day before.
func (s Share) Save(tx Tx) (changed bool, err error) {
	args := []any{s.Owner, s.Date, s.Guest, s.Access, s.Obscured}
	updated, err := queryColumn[int64](tx, `UPDATE shares SET access = ?4, obscured = ?5
		WHERE owner = ?1 AND date = ?2 AND guest = ?3 AND (access, obscured) != (?4, ?5) RETURNING guest`, args...)
	return len(updated) > 0, cmp.Or(err, tx.exec(`INSERT OR IGNORE INTO shares VALUES (?, ?, ?, ?, ?)`, args...))
}

// Delete ends the share.
func (s Share) Delete(tx Tx) error {
	return tx.exec(`DELETE FROM shares WHERE owner = ? AND date = ? AND guest = ?`, s.Owner, s.Date, s.Guest)
}

// UnshareEmptyDays ends an owner's shares of the dates that no longer have
// footage, because the owner could neither see nor end those.
func UnshareEmptyDays(tx Tx, owner int64) error {
	days, err := Days(tx, owner, "", "")
	if err != nil {
		return err
	}
	var dates []string
	for _, day := range days {
		dates = append(dates, string(day.Date))
	}
	return tx.exec(`DELETE FROM shares WHERE owner = ? AND date NOT IN (SELECT value FROM json_each(?))`, owner, jsonList(dates))
}
