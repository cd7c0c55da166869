package store

import "cmp"

// Role is what a member does in a study. Package library says what each may do.
type Role string

// The roles.
const (
	Lead   Role = "lead"
	Coder  Role = "coder"
	Wearer Role = "wearer"
)

// Member is an account's place in a study.
type Member struct {
	Study   int64 `json:"-"`
	Account int64 `json:"account"`
	// Name is the account's.
	Name string `json:"name"`
	Role Role   `json:"role"`
	// Wearer is who a member of that role is, and otherwise 0.
	Wearer int64 `json:"wearer"`
	// Obscured has the member see only blurred pictures.
	Obscured bool `json:"obscured"`
}

const selectMembers = `SELECT study, account, name, role, coalesce(wearer, 0), obscured FROM members JOIN accounts ON id = account `

func (m *Member) fields() []any {
	return []any{&m.Study, &m.Account, &m.Name, &m.Role, &m.Wearer, &m.Obscured}
}

// Members returns a study's members, the oldest account first.
func Members(tx Tx, study int64) ([]Member, error) {
	return queryAll(tx, (*Member).fields, selectMembers+`WHERE study = ? ORDER BY account`, study)
}

// Memberships returns an account's place in each of its studies, the oldest study first.
func Memberships(tx Tx, account int64) ([]Member, error) {
	return queryAll(tx, (*Member).fields, selectMembers+`WHERE account = ? ORDER BY study`, account)
}

// FindMember returns an account's place in a study.
func FindMember(tx Tx, study, account int64) (Member, error) {
	return queryOne(tx, (*Member).fields, selectMembers+`WHERE study = ? AND account = ?`, study, account)
}

// Save stores the member. One who is no coder loses any unfinished days.
func (m Member) Save(tx Tx) error {
	err := tx.exec(`REPLACE INTO members VALUES (?, ?, ?, nullif(?, 0), ?)`, m.Study, m.Account, m.Role, m.Wearer, m.Obscured)
	if m.Role == Coder {
		return err
	}
	return cmp.Or(err, m.DropUnfinished(tx))
}

// Delete ends the membership. Labels and finished days stay.
func (m Member) Delete(tx Tx) error {
	return cmp.Or(tx.exec(`DELETE FROM members WHERE study = ? AND account = ?`, m.Study, m.Account), m.DropUnfinished(tx))
}

// DropUnfinished takes back the days that the member has not finished.
func (m Member) DropUnfinished(tx Tx) error {
	return tx.exec(`DELETE FROM assignments WHERE wearer IN `+under+` AND coder = ?2 AND NOT finished`, m.Study, m.Account)
}
