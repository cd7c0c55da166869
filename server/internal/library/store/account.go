package store

// FirstAccountName is what the first account is called until its owner names it.
const FirstAccountName = "owner"

// Account is a person who uses the Library.
type Account struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Admin bool   `json:"admin"`
	// Claimed says that the account has a password.
	Claimed bool `json:"claimed"`
}

const selectAccounts = `SELECT id, name, admin, password != '' FROM accounts `

func (a *Account) fields() []any { return []any{&a.ID, &a.Name, &a.Admin, &a.Claimed} }

// Accounts returns all accounts, the oldest first.
func Accounts(tx Tx) ([]Account, error) {
	return queryAll(tx, (*Account).fields, selectAccounts+`ORDER BY id`)
}

// FindAccount returns the account of an ID.
func FindAccount(tx Tx, id int64) (Account, error) {
	return queryOne(tx, (*Account).fields, selectAccounts+`WHERE id = ?`, id)
}

// AccountNamed returns the account of a name, in any letter case.
func AccountNamed(tx Tx, name string) (Account, error) {
	return queryOne(tx, (*Account).fields, selectAccounts+`WHERE name = ?`, name)
}

// AddAccount adds an account without a password.
func AddAccount(tx Tx, name string, admin bool) (Account, error) {
	id, err := queryValue[int64](tx, `INSERT INTO owners (name, admin) VALUES (?, ?) RETURNING id`, name, admin)
	return Account{ID: id, Name: name, Admin: admin}, err
}

// EnsureAccount adds an administrator's account if there is no account at all.
func EnsureAccount(tx Tx) error {
	return tx.exec(`INSERT INTO owners (name, admin) SELECT ?, 1 WHERE NOT EXISTS (SELECT 1 FROM accounts)`, FirstAccountName)
}

// RenameAccount changes an account's name.
func RenameAccount(tx Tx, id int64, name string) error {
	return tx.exec(`UPDATE owners SET name = ? WHERE id = ?`, name, id)
}
