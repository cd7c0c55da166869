package library

import (
	"context"
	"errors"
	"strings"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// Account is a person who uses the Library.
type Account = store.Account

// Accounts lists the accounts, the oldest first.
func (l *Library) Accounts(ctx context.Context) ([]Account, error) {
	return store.Read(ctx, l.db, store.Accounts)
}

// FindAccount returns the account of a name, in any letter case. With an empty
// name it returns the only account.
func (l *Library) FindAccount(ctx context.Context, name string) (Account, error) {
	return store.Read(ctx, l.db, func(tx store.Tx) (Account, error) {
		if name != "" {
			return findAccount(tx, name)
		}
		accounts, err := store.Accounts(tx)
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
	return store.Write(ctx, l.db, func(tx store.Tx) (Account, error) {
		name, err := freeName(tx, name, 0)
		if err != nil {
			return Account{}, err
		}
		return store.AddAccount(tx, name, admin)
	})
}

// Account returns the user's account.
func (u User) Account(ctx context.Context) (Account, error) {
	return store.Read(ctx, u.lib.db, u.account)
}

// Rename changes the account's name.
func (u User) Rename(ctx context.Context, name string) error {
	defer u.lib.updateRoster(ctx)
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		if _, err := u.account(tx); err != nil {
			return err
		}
		name, err := freeName(tx, name, u.id)
		if err != nil {
			return err
		}
		return store.RenameAccount(tx, u.id, name)
	})
}

// updateRoster follows a change to the accounts. Where it cannot, as on a full
// disk, the Library works all the same, and the next Open tries again.
func (l *Library) updateRoster(ctx context.Context) {
	_ = store.WriteRoster(context.WithoutCancel(ctx), l.db, l.files)
}

func (u User) account(tx store.Tx) (Account, error) { return store.FindAccount(tx, u.id) }

func findAccount(tx store.Tx, name string) (Account, error) {
	account, err := store.AccountNamed(tx, tidy(name))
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
	switch holder, err := store.AccountNamed(tx, name); {
	case errors.Is(err, store.ErrNoRow):
	case err != nil:
		return "", err
	case holder.ID != account:
		return "", fault.Invalid.Errorf("there is already an account named %q; choose another name", name)
	}
	return name, nil
}
