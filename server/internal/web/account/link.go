package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// LinkLifetime is how long a link works if nobody uses it.
const LinkLifetime = 7 * 24 * time.Hour

var errDeadLink = fault.Forbidden.Errorf("this link has been used or has expired; sign in with your password, or ask for a new link")

// Token is the secret of a link. Its holder may choose an account's name and password, once.
type Token string

// URL returns the link, given the address of the Studio. The token is in the
// fragment, which browsers do not send, so it reaches no proxy's log.
func (t Token) URL(base string) string {
	return strings.TrimSuffix(base, "/") + "/library.html#link=" + string(t)
}

// Link is what a token opens.
type Link struct {
	// Name and Claimed describe its account. An invitation has none yet.
	Name    string `json:"name"`
	Claimed bool   `json:"claimed"`
	account int64
	hash    string
}

// Issue makes a link into an account, whatever its password. It must not be offered over HTTP.
func (a *Authenticator) Issue(ctx context.Context, account int64) (Token, error) {
	token, now := rand.Text(), a.now()
	err := a.db.Write(ctx, func(tx store.Tx) error { return store.AddLink(tx, digest(token), account, now, now.Add(LinkLifetime)) })
	return Token(token), err
}

// IssueToOwner is Issue for the first administrator, for as long as that account
// has no password. After that it returns an empty token.
func (a *Authenticator) IssueToOwner(ctx context.Context) (Token, error) {
	accounts, err := a.library.Accounts(ctx)
	owner := slices.IndexFunc(accounts, func(a library.Account) bool { return a.Admin })
	if err != nil || owner < 0 || accounts[owner].Claimed {
		return "", err
	}
	return a.Issue(ctx, accounts[owner].ID)
}

// Invite makes a link that adds an account when it is claimed.
func (a *Authenticator) Invite(ctx context.Context) (Token, error) { return a.Issue(ctx, 0) }

// Follow puts a link in the visitor's session, to be claimed now or later.
func (a *Authenticator) Follow(c *echo.Context, token Token) error {
	link, err := a.findLink(c.Request().Context(), digest(string(token)))
	if err != nil {
		return err
	}
	return a.replaceSession(c, map[string]any{linkKey: link.hash})
}

// Claim uses up the visitor's link: it gives the account a name and a password, and signs in.
func (a *Authenticator) Claim(c *echo.Context, name, password string) error {
	ctx := context.WithoutCancel(c.Request().Context()) // half a claim would waste the link
	a.claiming.Lock()
	defer a.claiming.Unlock()
	visitor, err := a.Identify(c)
	if err != nil {
		return err
	}
	if visitor.Link == nil {
		return errDeadLink
	}
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	id, err := a.nameAccount(ctx, *visitor.Link, name)
	if err != nil {
		return err
	}
	return a.setPassword(c, id, hash)
}

// nameAccount renames a link's account, or adds an invitation's and binds the link to it.
func (a *Authenticator) nameAccount(ctx context.Context, link Link, name string) (int64, error) {
	if link.account != 0 {
		return link.account, a.library.As(link.account).Rename(ctx, name)
	}
	account, err := a.library.AddAccount(ctx, name, false)
	if err != nil {
		return 0, err
	}
	return account.ID, a.db.Write(ctx, func(tx store.Tx) error { return store.BindLink(tx, link.hash, account.ID) })
}

func (a *Authenticator) findLink(ctx context.Context, hash string) (Link, error) {
	account, err := store.Read(ctx, a.db, func(tx store.Tx) (store.Account, error) { return store.LinkedAccount(tx, hash, a.now()) })
	if errors.Is(err, store.ErrNoRow) {
		return Link{}, errDeadLink
	}
	return Link{account.Name, account.Claimed, account.ID, hash}, err
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
