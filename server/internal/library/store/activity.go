package store

import (
	"cmp"
	"strings"

	"egolens/shared/diary"
)

// Activities returns an owner's code book, in its order.
func Activities(tx Tx, owner int64) ([]string, error) {
	return queryColumn[string](tx, `SELECT name FROM activities WHERE owner = ? ORDER BY id`, owner)
}

// AddActivity puts a name at the end of an owner's code book, unless it is there already.
func AddActivity(tx Tx, owner int64, name string) error {
	return cmp.Or(tx.exec(`INSERT OR IGNORE INTO activities (owner, name) VALUES (?, ?)`, owner, name), Revise(tx, owner))
}

// RemoveActivity takes a name out of an owner's code book, with its descriptions.
func RemoveActivity(tx Tx, owner int64, name string) error {
	return cmp.Or(tx.exec(`DELETE FROM activities WHERE owner = ? AND name = ?`, owner, name), Describe(tx, owner, name, nil),
		tx.exec(`DELETE FROM phrases WHERE owner = ? AND activity = ?`, owner, name))
}

// Descriptions returns the descriptions that an owner has given, by activity.
func Descriptions(tx Tx, owner int64) (map[string][]string, error) {
	var activity, lines string
	descriptions := map[string][]string{}
	err := tx.each([]any{&activity, &lines}, func() error {
		descriptions[activity] = strings.Split(lines, "\n")
		return nil
	}, `SELECT activity, lines FROM descriptions WHERE owner = ?`, owner)
	return descriptions, err
}

// Describe replaces an activity's descriptions, each of which is one line.
func Describe(tx Tx, owner int64, activity string, descriptions []string) error {
	return cmp.Or(tx.exec(`DELETE FROM descriptions WHERE owner = ? AND activity = ?`, owner, activity),
		tx.exec(`INSERT INTO descriptions SELECT ?1, ?2, ?3 WHERE ?3 != ''`, owner, activity, strings.Join(descriptions, "\n")),
		Revise(tx, owner))
}

// carryDescriptions gives each renamed activity's descriptions to its new name,
// unless that has some. The old name keeps them too, in case the rename is undone.
func carryDescriptions(tx Tx, owner int64, rename diary.Rename) error {
	descriptions, err := Descriptions(tx, owner)
	for activity, lines := range descriptions {
		if renamed := rename.Apply(activity); err == nil && descriptions[renamed] == nil {
			err = Describe(tx, owner, renamed, lines)
		}
	}
	return err
}

// ProposesEveryday reports whether an owner wants everyday activities proposed.
func ProposesEveryday(tx Tx, owner int64) (bool, error) {
	return queryValue[bool](tx, `SELECT everyday FROM owners WHERE id = ?`, owner)
}

// SetEveryday sets what ProposesEveryday reports.
func SetEveryday(tx Tx, owner int64, wanted bool) error {
	return cmp.Or(tx.exec(`UPDATE owners SET everyday = ? WHERE id = ?`, wanted, owner), Revise(tx, owner))
}
