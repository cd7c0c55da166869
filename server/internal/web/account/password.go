package account

import (
	"context"
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/labstack/echo/v5"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// MinPassword is in characters. MaxPassword is in bytes, and is bcrypt's limit.
const (
	MinPassword = 8
	MaxPassword = 72
)

var errWrongPassword = fault.Forbidden.Errorf("the name or the password is wrong; try again, or ask whoever runs egolens for a sign-in link")

// decoy is checked in place of a missing hash, so that the time taken does not tell which accounts exist.
var decoy = sync.OnceValue(func() []byte {
	hash, _ := bcrypt.GenerateFromPassword(nil, bcrypt.DefaultCost)
	return hash
})

// SignIn begins a session for the account with that name and password.
func (a *Authenticator) SignIn(c *echo.Context, name, password string) error {
	account, err := a.library.FindAccount(c.Request().Context(), name)
	if err != nil && fault.Of(err) == "" {
		return err
	}
	if err != nil || name == "" {
		account = library.Account{Name: name}
	}
	hash, err := a.check(c, account, password)
	if err != nil {
		return err
	}
	return a.beginSession(c, account.ID, hash)
}

// Confirm checks the password of a signed-in account, before a step that cannot be undone.
func (a *Authenticator) Confirm(c *echo.Context, account library.Account, password string) error {
	_, err := a.check(c, account, password)
	if errors.Is(err, errWrongPassword) {
		return fault.Forbidden.Errorf("that is not your present password; type it again")
	}
	return err
}

// ChangePassword replaces a password, which ends the account's other sessions.
func (a *Authenticator) ChangePassword(c *echo.Context, account library.Account, old, password string) error {
	if err := a.Confirm(c, account, old); err != nil {
		return err
	}
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	return a.setPassword(c, account.ID, hash)
}

// check returns the account's password hash if the password matches it.
func (a *Authenticator) check(c *echo.Context, account library.Account, password string) ([]byte, error) {
	if err := a.tries.spend(c.RealIP(), digest(strings.ToLower(account.Name))); err != nil {
		return nil, err
	}
	given := []byte(norm.NFC.String(password))
	if !account.Claimed {
		_ = bcrypt.CompareHashAndPassword(decoy(), given)
		return nil, errWrongPassword
	}
	hash, err := a.passwordHash(c.Request().Context(), account.ID)
	if err != nil {
		return nil, err
	}
	if bcrypt.CompareHashAndPassword(hash, given) != nil {
		return nil, errWrongPassword
	}
	return hash, nil
}

// passwordHash is empty for an account that is unclaimed or gone.
func (a *Authenticator) passwordHash(ctx context.Context, account int64) ([]byte, error) {
	return store.Read(ctx, a.db, func(tx store.Tx) ([]byte, error) { return store.PasswordHash(tx, account) })
}

// setPassword also ends the account's links, and signs the visitor in to it.
func (a *Authenticator) setPassword(c *echo.Context, account int64, hash []byte) error {
	err := a.db.Write(context.WithoutCancel(c.Request().Context()), func(tx store.Tx) error { return store.SetPassword(tx, account, hash) })
	if err != nil {
		return err
	}
	return a.beginSession(c, account, hash)
}

func hashPassword(password string) ([]byte, error) {
	password = norm.NFC.String(password) // keyboards differ in how they encode an accent
	switch {
	case utf8.RuneCountInString(password) < MinPassword:
		return nil, fault.Invalid.Errorf("the password is too short; use at least %d characters", MinPassword)
	case len(password) > MaxPassword:
		return nil, fault.Invalid.Errorf("the password is too long; use at most %d bytes", MaxPassword)
	}
	return bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
}
