package libraryapi_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labstack/echo/v5"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/library"
	"egolens/server/internal/web/account"
)

func (b browser) signIn(t *testing.T, name, password string) reply {
	t.Helper()
	return b.post(t, "/sign-in", object{"name": name, "password": password})
}

func TestOwnersLinkWorksUntilItIsClaimed(t *testing.T) {
	s := newServer(t)
	first, err := s.auth.IssueToOwner(t.Context())
	require.NoError(t, err)
	early := s.stranger()
	early.post(t, "/follow-link", first).ok(t)
	require.Equal(t, "owner", early.visitor(t).Link.Name)
	early.post(t, "/calendar", nil).refused(t, http.StatusUnauthorized, "sign in")

	ada := s.owner(t, "Ada")
	require.Equal(t, &library.Account{ID: 1, Name: "Ada", Admin: true, Claimed: true}, ada.visitor(t).Account)

	require.False(t, early.visitor(t).Known())
	early.post(t, "/claim", object{"name": "Eve", "password": password}).refused(t, http.StatusForbidden, "has been used")
	early.post(t, "/follow-link", first).refused(t, http.StatusForbidden, "has been used")
	again, err := s.auth.IssueToOwner(t.Context())
	require.NoError(t, err)
	require.Empty(t, again)
}

func TestLinksExpire(t *testing.T) {
	s := newServer(t)
	token, err := s.auth.Invite(t.Context())
	require.NoError(t, err)
	s.ahead.Store(int64(account.LinkLifetime))
	s.stranger().post(t, "/follow-link", token).refused(t, http.StatusForbidden, "expired")
}

func TestInvitationAddsOneOrdinaryAccount(t *testing.T) {
	s := newServer(t)
	token := call[account.Token](t, s.owner(t, "Ada"), "/invite", nil)
	first, second := s.stranger(), s.stranger()
	first.post(t, "/follow-link", token).ok(t)
	second.post(t, "/follow-link", token).ok(t)

	// A refusal does not use the link up.
	claim := func(b browser, name, password string) reply {
		return b.post(t, "/claim", object{"name": name, "password": password})
	}
	claim(first, "ADA", password).refused(t, http.StatusBadRequest, "already an account")
	claim(first, "Bo", "short").refused(t, http.StatusBadRequest, "too short")
	claim(first, "Bo", strings.Repeat("x", account.MaxPassword+1)).refused(t, http.StatusBadRequest, "too long")
	claim(first, "Bo", password).ok(t)
	claim(second, "Cy", password).refused(t, http.StatusForbidden, "has been used")

	require.False(t, first.visitor(t).Account.Admin)
	first.post(t, "/invite", nil).refused(t, http.StatusForbidden, "administrator")
	first.post(t, "/accounts", nil).refused(t, http.StatusForbidden, "administrator")
}

func TestSignInTellsNothingOfWhichAccountsExist(t *testing.T) {
	s := newServer(t)
	b := s.stranger()
	unclaimed := b.signIn(t, "owner", "")
	unclaimed.refused(t, http.StatusForbidden, "the name or the password is wrong")
	s.owner(t, "Ada")
	for name, password := range map[string]string{"Ada": "wrong horse", "Nobody": password, "": password} {
		require.Equal(t, unclaimed.body, b.signIn(t, name, password).body)
	}
	require.False(t, b.visitor(t).Known())
	b.signIn(t, " ada ", password).ok(t)
	require.Equal(t, "Ada", b.visitor(t).Account.Name)
}

func TestSignInIsRateLimited(t *testing.T) {
	s := newServer(t)
	s.owner(t, "Ada")
	s.member(t, "Bo")
	b := s.stranger()
	// Time passing earns a few more tries, so the limit is looked for and not counted.
	tries := 0
	for ; b.signIn(t, "ada"+strings.Repeat(" ", tries), "wrong horse").status == http.StatusForbidden; tries++ {
		require.Less(t, tries, 3*account.GuesserTries)
	}
	require.GreaterOrEqual(t, tries, account.GuesserTries)
	b.signIn(t, "Bo", password).ok(t)
}

func TestNewPasswordEndsOtherSessions(t *testing.T) {
	s := newServer(t)
	laptop, phone := s.owner(t, "Ada"), s.stranger()
	phone.signIn(t, "Ada", password).ok(t)

	laptop.post(t, "/change-password", object{"old": "wrong horse", "new": "cafe\u0301 au lait"}).refused(t, http.StatusForbidden, "present password")
	require.True(t, phone.visitor(t).Known())
	laptop.post(t, "/change-password", object{"old": password, "new": "cafe\u0301 au lait"}).ok(t)
	require.True(t, laptop.visitor(t).Known())
	require.False(t, phone.visitor(t).Known())
	phone.signIn(t, "Ada", "caf\u00e9 au lait").ok(t)

	reset, err := s.auth.Issue(t.Context(), 1)
	require.NoError(t, err)
	s.claim(t, reset, "Ada")
	require.False(t, laptop.visitor(t).Known())
}

func TestCookieIsHiddenFromScriptsAndDiesWithSignOut(t *testing.T) {
	s := newServer(t)
	s.owner(t, "Ada")
	b := s.stranger()
	cookie, err := http.ParseSetCookie(b.signIn(t, "Ada", password).header.Get("Set-Cookie"))
	require.NoError(t, err)
	require.True(t, cookie.HttpOnly)
	require.Equal(t, http.SameSiteStrictMode, cookie.SameSite)

	files, err := filepath.Glob(filepath.Join(s.data, "library", "library.db*"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		stored, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NotContains(t, string(stored), cookie.Value)
		require.NotContains(t, string(stored), password)
	}

	b.post(t, "/sign-out", nil).ok(t)
	replayed := b.request(t, http.MethodPost, "/calendar", nil)
	replayed.AddCookie(cookie)
	b.send(t, replayed).refused(t, http.StatusUnauthorized, "sign in")
}

func TestCookieIsSecureBehindAnHTTPSProxy(t *testing.T) {
	s := newServer(t)
	s.owner(t, "Ada")
	b := s.stranger()
	request := b.request(t, http.MethodPost, "/sign-in", object{"name": "Ada", "password": password})
	request.Header.Set("Origin", "https://"+request.Host)
	require.Contains(t, b.send(t, request).header.Get("Set-Cookie"), "; Secure")
}

func TestDeletingAnAccountNeedsThePasswordAndEndsItsSessions(t *testing.T) {
	s := newServer(t)
	ada, bo := s.owner(t, "Ada"), s.member(t, "Bo")
	id := bo.visitor(t).Account.ID
	ada.post(t, "/delete-account", object{"account": id, "password": "wrong horse"}).refused(t, http.StatusForbidden, "present password")
	require.True(t, bo.visitor(t).Known())
	ada.post(t, "/delete-account", object{"account": id, "password": password}).ok(t)
	require.False(t, bo.visitor(t).Known())
}

func TestAnAccountEarnsExtractionThroughAProxy(t *testing.T) {
	s := newServer(t)
	s.site.GET("/extract", func(c *echo.Context) error { return c.NoContent(http.StatusOK) }, s.site.Admitted)
	for want, b := range map[int]browser{http.StatusOK: s.owner(t, "Ada"), http.StatusUnauthorized: s.stranger()} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+"/extract", nil)
		require.NoError(t, err)
		request.Header.Set("Via", "1.1 proxy")
		require.Equal(t, want, b.send(t, request).status)
	}
}
