package store

import (
	"cmp"
	"encoding/json"

	"egolens/shared/diary"
)

// Assignment gives a wearer's day to a coder. A blind day has two.
type Assignment struct {
	Wearer int64      `json:"wearer"`
	Date   diary.Date `json:"date"`
	Coder  int64      `json:"coder"`
	// Name is the coder's. It is filled in when an assignment is read.
	Name  string `json:"name"`
	Blind bool   `json:"blind"`
	// Finished is when the coder handed it in, or 0.
	Finished int64 `json:"finished"`
	// Since is the wearer's last edit when the day was dealt.
	Since int64 `json:"-"`
}

// Assignments returns those of a wearer, or of all a study's wearers, in order of wearer, date and coder.
func Assignments(tx Tx, owner int64) ([]Assignment, error) {
	return queryAll(tx, func(a *Assignment) []any {
		return []any{&a.Wearer, &a.Date, &a.Coder, &a.Name, &a.Blind, &a.Finished, &a.Since}
	},
		`SELECT wearer, date, coder, `+authorName+`, blind, finished, since FROM assignments LEFT JOIN owners ON owners.id = coder
		WHERE wearer IN `+under+` ORDER BY wearer, date, coder`, owner)
}

// Save stores the assignment.
func (a Assignment) Save(tx Tx) error {
	return tx.exec(`REPLACE INTO assignments VALUES (?, ?, ?, ?, ?, ?)`, a.Wearer, a.Date, a.Coder, a.Blind, a.Finished, a.Since)
}

// UndoAgreed takes back the labels that a study gave a wearer's day because its two coders agreed on them.
func UndoAgreed(tx Tx, wearer Owner, date diary.Date) error {
	return cmp.Or(tx.exec(`DELETE FROM edits WHERE owner = ? AND date = ? AND author = ? AND coder IS NULL`, wearer.ID, date, wearer.Study),
		Revise(tx, wearer.ID))
}

// MoveAssignments gives a wearer's assignments, and the edits made on their days, other dates. It deletes those of any other date.
func MoveAssignments(tx Tx, wearer int64, moves map[diary.Date]diary.Date) error {
	all, err := Assignments(tx, wearer)
	text, _ := json.Marshal(moves)
	err = cmp.Or(err, tx.exec(`DELETE FROM assignments WHERE wearer = ?`, wearer),
		tx.exec(`UPDATE edits SET date = value FROM json_each(?) WHERE owner = ? AND date = key`, string(text), wearer))
	for _, a := range all {
		if a.Date = moves[a.Date]; a.Date != "" {
			err = cmp.Or(err, a.Save(tx))
		}
	}
	return err
}
