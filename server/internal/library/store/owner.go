package store

import (
	"cmp"
	"crypto/rand"
)

// OwnerKind is what an owner is.
type OwnerKind string

// The kinds of owner.
const (
	AccountOwner OwnerKind = "account" // has footage and a code book
	StudyOwner   OwnerKind = "study"   // has a code book
	WearerOwner  OwnerKind = "wearer"  // has footage, and uses its study's code book
)

// Owner is whatever has footage or a code book.
type Owner struct {
	ID   int64
	Kind OwnerKind
	// Name is an account's or a study's name, or a wearer's code.
	Name string
	// Study is a wearer's study, and otherwise 0.
	Study int64
}

// Book returns the owner of the code book and the models that this owner uses.
func (o Owner) Book() int64 { return cmp.Or(o.Study, o.ID) }

const (
	ownerName    = `iif(owners.kind = 'account', owners.name, owners.title)`
	selectOwners = `SELECT id, kind, ` + ownerName + `, coalesce(study, 0) FROM owners `
	// under lists the owner ?1 and, if that is a study, its wearers.
	under = `(SELECT id FROM owners WHERE id = ?1 OR study = ?1)`
)

func (o *Owner) fields() []any { return []any{&o.ID, &o.Kind, &o.Name, &o.Study} }

// Owners returns all owners, the oldest first.
func Owners(tx Tx) ([]Owner, error) {
	return queryAll(tx, (*Owner).fields, selectOwners+`ORDER BY id`)
}

// FindOwner returns the owner of an ID.
func FindOwner(tx Tx, id int64) (Owner, error) {
	return queryOne(tx, (*Owner).fields, selectOwners+`WHERE id = ?`, id)
}

// Wearers returns a study's wearers, the oldest first.
func Wearers(tx Tx, study int64) ([]Owner, error) {
	return queryAll(tx, (*Owner).fields, selectOwners+`WHERE study = ? ORDER BY id`, study)
}

// AddWearer adds a wearer to a study.
func AddWearer(tx Tx, study int64, code string) (Owner, error) {
	id, err := addOwner(tx, WearerOwner, code, study)
	return Owner{id, WearerOwner, code, study}, err
}

// RenameWearer changes a wearer's code.
func RenameWearer(tx Tx, wearer Owner, code string) error {
	return cmp.Or(tx.exec(`UPDATE owners SET title = ? WHERE id = ?`, code, wearer.ID),
		tx.exec(`UPDATE study_log SET wearer = ? WHERE study = ? AND wearer = ?`, code, wearer.Study, wearer.Name))
}

func addOwner(tx Tx, kind OwnerKind, title string, study int64) (int64, error) {
	return queryValue[int64](tx, `INSERT INTO owners (name, kind, title, study, everyday) VALUES (?, ?, ?, nullif(?, 0), 0) RETURNING id`,
		rand.Text(), kind, title, study)
}

// DeleteOwner deletes an owner with all its rows, and puts its folders in the trash. A study must have no wearers left.
func DeleteOwner(tx Tx, id int64) error {
	return cmp.Or(tx.exec(`DELETE FROM assignments WHERE coder = ? AND NOT finished`, id), tx.exec(`DELETE FROM owners WHERE id = ?`, id),
		EnsureAccount(tx), Discard(tx, OwnerFolder(id)), Discard(tx, PlayableFolder(id)))
}

// Revisions returns an owner's revision, which counts the changes that its
// models must learn from, and the revision at which it last deleted footage.
func Revisions(tx Tx, owner int64) (current, erased int64, err error) {
	row, err := queryOne(tx, func(r *[2]int64) []any { return []any{&r[0], &r[1]} }, `SELECT revision, erased FROM owners WHERE id = ?`, owner)
	return row[0], row[1], err
}

// Revise notes that what an owner's models learn from has changed. For a wearer, that goes for the study's models too.
func Revise(tx Tx, owner int64) error {
	return tx.exec(`UPDATE owners SET revision = revision + 1 WHERE id = ?`, owner)
}
