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

// A session holds a link's hash, a wearer at the desk, or an account with a digest of its password's
// hash. So a new password ends the sessions that the old one began.
const (
	linkKey     = "link"
	deskKey     = "desk"
	deskEndKey  = "deskEnd"
	accountKey  = "account"
	passwordKey = "password"
)

// Visitor is who sent a request. A stranger has none of the fields.
type Visitor struct {
	Account *library.Account `json:"account,omitzero"`
	// Link is one that the visitor has followed and not yet claimed.
	Link *Link `json:"link,omitzero"`
	// Desk is the wearer to whom a lead has handed this browser.
	Desk int64 `json:"desk,omitzero"`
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
func (a *Authenticator) Identify(c *echo.Context) (Visitor, error) {
	ctx, err := a.loadSession(c)
	if err != nil {
		return Visitor{}, err
	}
	if hash := a.sessions.GetString(ctx, linkKey); hash != "" {
		link, err := a.findLink(ctx, hash)
		if errors.Is(err, errDeadLink) {
			return Visitor{}, nil
		}
		return Visitor{Link: &link}, err
	}
	if wearer := a.sessions.GetInt64(ctx, deskKey); wearer != 0 {
		return a.atDesk(ctx, wearer)
	}
	id := a.sessions.GetInt64(ctx, accountKey)
	hash, err := a.passwordHash(ctx, id)
	if err != nil || digest(string(hash)) != a.sessions.GetString(ctx, passwordKey) {
		return Visitor{}, err
	}
	account, err := a.library.As(id).Account(ctx)
	return Visitor{Account: &account}, err
}

// SignOut ends the visitor's session.
func (a *Authenticator) SignOut(c *echo.Context) error {
	ctx, err := a.endSession(c)
	if err == nil {
		a.writeCookie(ctx, c, "", time.Time{})
	}
	return err
}

func (a *Authenticator) beginSession(c *echo.Context, account int64, passwordHash []byte) error {
	return a.replaceSession(c, map[string]any{accountKey: account, passwordKey: digest(string(passwordHash))})
}

// replaceSession always makes a new token, so that one planted beforehand gains nothing.
func (a *Authenticator) replaceSession(c *echo.Context, values map[string]any) error {
	ctx, err := a.endSession(c)
	if err != nil {
		return err
	}
	for key, value := range values {
		a.sessions.Put(ctx, key, value)
	}
	token, expiry, err := a.sessions.Commit(ctx)
	if err == nil {
		a.writeCookie(ctx, c, token, expiry)
	}
	return err
}

func (a *Authenticator) endSession(c *echo.Context) (context.Context, error) {
	ctx, err := a.loadSession(c)
	if err != nil {
		return nil, err
	}
	return ctx, a.sessions.Destroy(ctx)
}

func (a *Authenticator) loadSession(c *echo.Context) (context.Context, error) {
	var token string
	if cookie, err := c.Cookie(cookieName(c)); err == nil {
		token = cookie.Value
	}
	return a.sessions.Load(c.Request().Context(), token)
}

// writeCookie adjusts a copy of the manager, since one server may listen on both HTTP and HTTPS.
func (a *Authenticator) writeCookie(ctx context.Context, c *echo.Context, token string, expiry time.Time) {
	sessions := *a.sessions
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
