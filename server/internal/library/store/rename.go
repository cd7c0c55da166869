package store

import (
	"cmp"

	"egolens/shared/diary"
)

// Rename renames an activity in an account's or a study's labels, proposals and code book.
// It returns the number of the edit that does so.
func Rename(tx Tx, owner, author int64, rename diary.Rename) (int64, error) {
	edit, err := AddEdit(tx, Edit{Owner: owner, Author: author})
	if err != nil {
		return 0, err
	}
	return edit, cmp.Or(
		tx.exec(`INSERT INTO renames VALUES (?, ?, ?)`, edit, rename.From, rename.To),
		recordCodes(tx, owner, edit, rename),
		followRename(tx, edit),
		carryDescriptions(tx, owner, rename),
		renameProposals(tx, owner, rename),
		Revise(tx, owner),
	)
}

// recordCodes stores how a rename changes the code book. The new name takes the old
// one's place, which decides its key and colour, unless it is in the code book already.
func recordCodes(tx Tx, owner, edit int64, rename diary.Rename) error {
	type code struct {
		place int64
		name  string
	}
	book, err := queryAll(tx, func(c *code) []any { return []any{&c.place, &c.name} }, `SELECT id, name FROM activities WHERE owner = ?`, owner)
	if err != nil {
		return err
	}
	stays := map[string]bool{}
	for _, c := range book {
		stays[c.name] = rename.Apply(c.name) == c.name
	}
	const record = `INSERT INTO renamed_codes VALUES (?, ?, ?, ?)`
	for _, c := range book {
		if stays[c.name] {
			continue
		}
		err := tx.exec(record, edit, c.place, c.name, false)
		if name := rename.Apply(c.name); err == nil && !stays[name] {
			err = tx.exec(record, edit, c.place, name, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// followRename brings the code book into line with a rename that has just been
// made, undone or redone. For any other edit it does nothing.
func followRename(tx Tx, edit int64) error {
	const codes = ` FROM renamed_codes JOIN edits ON edits.id = edit WHERE edit = ?1 AND `
	const renamer = `SELECT owner FROM renames JOIN edits ON edits.id = edit WHERE edit = ?1`
	for _, statement := range []string{
		`DELETE FROM activities WHERE (owner, name) IN (SELECT owner, name` + codes + `added = undone)`,
		`INSERT OR IGNORE INTO activities (id, owner, name) SELECT place, owner, name` + codes + `added != undone`,
		// A name whose place has been taken meanwhile goes to the end.
		`INSERT OR IGNORE INTO activities (owner, name) SELECT owner, name` + codes + `added != undone ORDER BY place`,
		// Proposals do not remember the names that they had, so they are made again.
		`UPDATE recordings SET proposer = 0 WHERE owner IN (SELECT id FROM owners WHERE (` + renamer + ` AND undone) IN (id, study))`,
		`UPDATE owners SET revision = revision + 1 WHERE study = (` + renamer + `)`,
	} {
		if err := tx.exec(statement, edit); err != nil {
			return err
		}
	}
	return nil
}

func renameProposals(tx Tx, owner int64, rename diary.Rename) error {
	const owned = `recording IN (SELECT id FROM recordings WHERE owner IN ` + under + `)`
	// Shorter names go first, so that no proposal takes a name that has yet to be renamed.
	names, err := queryColumn[string](tx, `SELECT DISTINCT activity FROM proposals WHERE `+owned+` ORDER BY length(activity)`, owner)
	for _, name := range names {
		if renamed := rename.Apply(name); err == nil && renamed != name {
			err = tx.exec(`UPDATE proposals SET activity = ?2 WHERE activity = ?3 AND `+owned, owner, renamed, name)
		}
	}
	return err
}

// Renamer returns a function that applies all of an account's renames to a name, in their order.
func Renamer(tx Tx, owner int64) (func(activity string) string, error) {
	renames, err := queryAll(tx, func(r *diary.Rename) []any { return []any{&r.From, &r.To} },
		`SELECT old_name, new_name FROM renames CROSS JOIN edits ON id = edit WHERE owner = ? AND NOT undone ORDER BY edit`, owner)
	return func(activity string) string {
		for _, rename := range renames {
			activity = rename.Apply(activity)
		}
		return activity
	}, err
}

// applyRenames gives strokes the names that later renames have given their activities.
func applyRenames(tx Tx, owner int64, strokes []diary.Stroke) error {
	var (
		edit   int64
		rename diary.Rename
	)
	// CROSS JOIN has SQLite go through the few renames, and not through all of the owner's edits.
	return tx.each([]any{&edit, &rename.From, &rename.To}, func() error {
		for i, stroke := range strokes {
			if stroke.Edit < edit {
				strokes[i].Activity = rename.Apply(stroke.Activity)
			}
		}
		return nil
	}, `SELECT edit, old_name, new_name FROM renames CROSS JOIN edits ON id = edit WHERE owner = ? AND NOT undone ORDER BY edit`, owner)
}
