package library

import (
	"context"
	"errors"
	"strings"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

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

// Accounts lists the accounts, the oldest first.
func (l *Library) Accounts(ctx context.Context) ([]Account, error) {
	return store.View(ctx, l.db, func(tx store.Tx) ([]Account, error) {
		return store.All(tx, (*Account).fields, selectAccounts+`ORDER BY id`)
	})
}

// FindAccount returns the account of a name, in any letter case. With an empty
// name it returns the only account.
func (l *Library) FindAccount(ctx context.Context, name string) (Account, error) {
	return store.View(ctx, l.db, func(tx store.Tx) (Account, error) {
		if name != "" {
			return findAccount(tx, name)
		}
		accounts, err := store.All(tx, (*Account).fields, selectAccounts+`ORDER BY id`)
		switch {
		case err != nil:
			return Account{}, err
		case len(accounts) == 1:
			return accounts[0], nil
		}
		var names []string
		for _, account := range accounts {
			names = append(names, account.Name)
		}
		return Account{}, fault.Invalid.Errorf("the Library has %d accounts (%s); name one with --user", len(names), strings.Join(names, ", "))
	})
}

// AddAccount adds an unclaimed account.
func (l *Library) AddAccount(ctx context.Context, name string, admin bool) (Account, error) {
	defer l.updateRoster(ctx)
	return store.Update(ctx, l.db, func(tx store.Tx) (Account, error) {
		name, err := freeName(tx, name, 0)
		if err != nil {
			return Account{}, err
		}
		id, err := store.Value[int64](tx, `INSERT INTO accounts (name, admin) VALUES (?, ?) RETURNING id`, name, admin)
		return Account{ID: id, Name: name, Admin: admin}, err
	})
}

// Account returns the user's account.
func (u User) Account(ctx context.Context) (Account, error) {
	return store.View(ctx, u.lib.db, u.account)
}

// Rename changes the account's name.
func (u User) Rename(ctx context.Context, name string) error {
	defer u.lib.updateRoster(ctx)
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		name, err := freeName(tx, name, u.id)
		if err != nil {
			return err
		}
		return tx.Exec(`UPDATE accounts SET name = ? WHERE id = ?`, name, u.id)
	})
}

// updateRoster follows a change to the accounts. Where it cannot, as on a full
// disk, the Library works all the same, and the next Open tries again.
func (l *Library) updateRoster(ctx context.Context) {
	_ = catalog.WriteRoster(context.WithoutCancel(ctx), l.db, l.files)
}

func (u User) account(tx store.Tx) (Account, error) {
	return store.One(tx, (*Account).fields, selectAccounts+`WHERE id = ?`, u.id)
}

func findAccount(tx store.Tx, name string) (Account, error) {
	account, err := store.One(tx, (*Account).fields, selectAccounts+`WHERE name = ?`, tidy(name))
	if errors.Is(err, store.ErrNoRow) {
		return account, fault.NotFound.Errorf("there is no account named %q; check the spelling, or have one added", name)
	}
	return account, err
}

// freeName returns a name, tidied, if no account but this one has it.
func freeName(tx store.Tx, name string, account int64) (string, error) {
	name, err := cleanName("an account's name", name)
	if err != nil {
		return "", err
	}
	taken, err := store.Value[bool](tx, `SELECT count(*) > 0 FROM accounts WHERE name = ? AND id != ?`, name, account)
	if taken {
		return "", fault.Invalid.Errorf("there is already an account named %q; choose another name", name)
	}
	return name, err
}

// ensureOwner gives a Library without accounts its first.
func ensureOwner(tx store.Tx) error {
	return tx.Exec(`INSERT INTO accounts (name, admin) SELECT 'owner', 1 WHERE NOT EXISTS (SELECT 1 FROM accounts)`)
}
