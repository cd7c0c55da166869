package account

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/store"
)

// SessionLifetime is how long a sign-in lasts.
const SessionLifetime = 30 * 24 * time.Hour

// A session holds a link's hash, or an account with a digest of its password's
// hash. So a new password ends the sessions that the old one began.
const (
	linkKey     = "link"
	accountKey  = "account"
	passwordKey = "password"
)

// Visitor is who sent a request. A stranger has neither field.
type Visitor struct {
	Account *library.Account `json:"account,omitzero"`
	// Link is one that the visitor has followed and not yet claimed.
	Link *Link `json:"link,omitzero"`
}

// Known reports whether the visitor is signed in, or holds a link and so could be.
func (v Visitor) Known() bool { return v.Account != nil || v.Link != nil }

func newSessions(db *store.DB) *scs.SessionManager {
	sessions := scs.New()
	sessions.Store = store.Sessions{DB: db}
	sessions.HashTokenInStore = true
	sessions.Lifetime = SessionLifetime
	sessions.Cookie.SameSite = http.SameSiteStrictMode
	return sessions
}

// Identify returns the sender of a request.
func (k *Keys) Identify(c *echo.Context) (Visitor, error) {
	ctx, err := k.loadSession(c)
	if err != nil {
		return Visitor{}, err
	}
	if hash := k.sessions.GetString(ctx, linkKey); hash != "" {
		link, err := k.findLink(ctx, hash)
		if errors.Is(err, errDeadLink) {
			return Visitor{}, nil
		}
		return Visitor{Link: &link}, err
	}
	id := k.sessions.GetInt64(ctx, accountKey)
	hash, err := k.passwordHash(ctx, id)
	if err != nil || digest(string(hash)) != k.sessions.GetString(ctx, passwordKey) {
		return Visitor{}, err
	}
	account, err := k.library.As(id).Account(ctx)
	return Visitor{Account: &account}, err
}

// SignOut ends the visitor's session.
func (k *Keys) SignOut(c *echo.Context) error {
	ctx, err := k.endSession(c)
	if err == nil {
		k.writeCookie(ctx, c, "", time.Time{})
	}
	return err
}

func (k *Keys) beginSession(c *echo.Context, account int64, passwordHash []byte) error {
	return k.replaceSession(c, map[string]any{accountKey: account, passwordKey: digest(string(passwordHash))})
}

// replaceSession always makes a new token, so that one planted beforehand gains nothing.
func (k *Keys) replaceSession(c *echo.Context, values map[string]any) error {
	ctx, err := k.endSession(c)
	if err != nil {
		return err
	}
	for key, value := range values {
		k.sessions.Put(ctx, key, value)
	}
	token, expiry, err := k.sessions.Commit(ctx)
	if err == nil {
		k.writeCookie(ctx, c, token, expiry)
	}
	return err
}

func (k *Keys) endSession(c *echo.Context) (context.Context, error) {
	ctx, err := k.loadSession(c)
	if err != nil {
		return nil, err
	}
	return ctx, k.sessions.Destroy(ctx)
}

func (k *Keys) loadSession(c *echo.Context) (context.Context, error) {
	var token string
	if cookie, err := c.Cookie(cookieName(c)); err == nil {
		token = cookie.Value
	}
	return k.sessions.Load(c.Request().Context(), token)
}

// writeCookie adjusts a copy of the manager, since one server may listen on both HTTP and HTTPS.
func (k *Keys) writeCookie(ctx context.Context, c *echo.Context, token string, expiry time.Time) {
	sessions := *k.sessions
	sessions.Cookie.Name = cookieName(c)
	// Only the page's origin shows that a proxy in front speaks HTTPS.
	page, err := url.Parse(c.Request().Header.Get("Origin"))
	sessions.Cookie.Secure = c.IsTLS() || err == nil && page.Scheme == "https"
	sessions.WriteSessionCookie(ctx, c.Response(), token, expiry)
}

// cookieName holds the port, as cookies do not: two Libraries on one machine would sign each other out.
func cookieName(c *echo.Context) string {
	return "egolens" + (&url.URL{Host: c.Request().Host}).Port()
}
