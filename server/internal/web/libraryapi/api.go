// Package libraryapi offers the Library to its page over HTTP.
//
// Most routes are calls: a POST of JSON, answered with JSON, that maps to one
// method of library.User. That keeps labels and dates out of addresses, and so
// out of proxies' logs. Files go in as a request's body and come out by GET.
// A query may have "in", the study or wearer to work within, and "obscured".
// No handler decides who may see what; library.User does.
package libraryapi

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/web"
	"egolens/server/internal/web/account"
)

// Prefix is where the routes are mounted.
const Prefix = "/api/library"

type api struct {
	library *library.Library
	auth    *account.Authenticator
}

// Mount adds the Library's routes to a site, and admits the people it knows to extraction.
func Mount(site *web.Site, lib *library.Library, auth *account.Authenticator, ex extract.Extractor) {
	a := api{lib, auth}
	site.Trust(func(c *echo.Context) bool {
		visitor, err := auth.Identify(c)
		return err == nil && visitor.Known()
	})
	open := site.Group(Prefix, translateErrors)
	a.mountSession(open)

	private := open.Group("", a.requireAccount)
	a.mountAccounts(private)
	mountDays(private)
	mountLookingBack(private)
	mountLabels(private)
	mountSearch(private, ex)
	mountMedia(private)
	mountImports(private)
	mountModels(private)
	mountResults(private)
	mountSensors(private)
	a.mountStudies(private)
}

// signedIn is what requireAccount leaves in a request's context. A wearer at the desk has the zero account.
type signedIn struct {
	account library.Account
	user    library.User
}

const signedInKey = "signedIn"

func (a api) requireAccount(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c *echo.Context) error {
		visitor, err := a.auth.Identify(c)
		if err != nil {
			return err
		}
		var in signedIn
		switch {
		case visitor.Account != nil:
			in = signedIn{*visitor.Account, a.library.As(visitor.Account.ID)}
		case visitor.Desk != 0:
			in.user = a.library.AtDesk(visitor.Desk)
		default:
			return echo.NewHTTPError(http.StatusUnauthorized, "the Library is private; sign in first")
		}
		within, err := echo.QueryParamOr[int64](c, "in", 0)
		if err != nil {
			return fault.NotFound.Errorf("the address names no study; open one from your days")
		}
		if in.user = in.user.Within(within); c.QueryParams().Has("obscured") {
			in.user = in.user.Obscured()
		}
		c.Set(signedInKey, in)
		return next(c)
	}
}

func accountOf(c *echo.Context) library.Account { return c.Get(signedInKey).(signedIn).account }

func userOf(c *echo.Context) library.User { return c.Get(signedInKey).(signedIn).user }

var statuses = map[fault.Kind]int{
	fault.NotFound:    http.StatusNotFound,
	fault.Forbidden:   http.StatusForbidden,
	fault.Invalid:     http.StatusBadRequest,
	fault.Unavailable: http.StatusServiceUnavailable,
	fault.Full:        http.StatusInsufficientStorage,
}

// translateErrors gives a status to the errors whose text is for users.
func translateErrors(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c *echo.Context) error {
		err := next(c)
		if conflict, ok := errors.AsType[*library.Conflict](err); ok {
			return c.JSON(http.StatusConflict, map[string]any{"error": conflict.Error(), "theirs": conflict.Theirs})
		}
		if errors.Is(err, account.ErrTooManyTries) {
			return echo.NewHTTPError(http.StatusTooManyRequests, err.Error())
		}
		if status, ok := statuses[fault.Of(err)]; ok {
			return echo.NewHTTPError(status, err.Error())
		}
		return err
	}
}
