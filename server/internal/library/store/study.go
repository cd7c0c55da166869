package store

import "cmp"

// Study is a study and its rules.
type Study struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	// WearerFirst has new footage held until its wearer releases it.
	WearerFirst bool `json:"wearerFirst"`
	// ValidWear is the minutes of wear that make a day valid.
	ValidWear float64 `json:"validWear"`
}

const selectStudies = `SELECT id, title, wearer_first, valid_wear FROM studies JOIN owners USING (id) `

func (s *Study) fields() []any { return []any{&s.ID, &s.Name, &s.WearerFirst, &s.ValidWear} }

// Studies returns all studies, the oldest first.
func Studies(tx Tx) ([]Study, error) {
	return queryAll(tx, (*Study).fields, selectStudies+`ORDER BY id`)
}

// FindStudy returns the study of an ID.
func FindStudy(tx Tx, id int64) (Study, error) {
	return queryOne(tx, (*Study).fields, selectStudies+`WHERE id = ?`, id)
}

// Insert adds the study, and sets its ID.
func (s *Study) Insert(tx Tx) (err error) {
	s.ID, err = addOwner(tx, StudyOwner, s.Name, 0)
	return cmp.Or(err, tx.exec(`INSERT INTO studies VALUES (?, ?, ?)`, s.ID, s.WearerFirst, s.ValidWear))
}

// Update stores the study's name and rules. Footage that is held stays so.
func (s Study) Update(tx Tx) error {
	return cmp.Or(tx.exec(`UPDATE owners SET title = ? WHERE id = ?`, s.Name, s.ID),
		tx.exec(`UPDATE studies SET wearer_first = ?, valid_wear = ? WHERE id = ?`, s.WearerFirst, s.ValidWear, s.ID))
}

// holdIfAsked holds a recording that has gained footage, if its study has the wearer look first.
func (r Recording) holdIfAsked(tx Tx) error {
	return tx.exec(`UPDATE recordings SET held = 1 WHERE id = ?
		AND EXISTS (SELECT 1 FROM owners JOIN studies ON studies.id = study WHERE owners.id = owner AND wearer_first)`, r.ID)
}

// Release lets the study's team see the recording.
func (r Recording) Release(tx Tx) error {
	return cmp.Or(tx.exec(`UPDATE recordings SET held = 0 WHERE id = ?`, r.ID), Revise(tx, r.Owner))
}

// CountHeld returns the number of a wearer's files that are held.
func CountHeld(tx Tx, wearer int64) (int, error) {
	return queryValue[int](tx, `SELECT count(*) FROM recordings CROSS JOIN files ON recording = recordings.id WHERE recordings.owner = ? AND held`, wearer)
}
