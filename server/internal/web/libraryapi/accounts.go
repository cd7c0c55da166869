package libraryapi

import (
	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/web/account"
)

type credentials struct{ Name, Password string }

// mountSession adds the only routes that are open to strangers.
func (a api) mountSession(g *echo.Group) {
	g.POST("/visitor", func(c *echo.Context) error {
		visitor, err := a.auth.Identify(c)
		return answer(c, visitor, err)
	})
	g.POST("/sign-in", command(MaxSignIn, func(c *echo.Context, in credentials) error {
		return a.auth.SignIn(c, in.Name, in.Password)
	}))
	g.POST("/sign-out", func(c *echo.Context) error { return answer(c, nil, a.auth.SignOut(c)) })
	g.POST("/follow-link", command(MaxSignIn, a.auth.Follow))
	g.POST("/claim", command(MaxSignIn, func(c *echo.Context, in credentials) error {
		return a.auth.Claim(c, in.Name, in.Password)
	}))
}

func (a api) mountAccounts(g *echo.Group) {
	g.POST("/rename-account", tell(library.User.Rename))
	g.POST("/change-password", command(MaxSignIn, func(c *echo.Context, in struct{ Old, New string }) error {
		return a.auth.ChangePassword(c, accountOf(c), in.Old, in.New)
	}))
	type deletion struct {
		Account  int64
		Password string
	}
	g.POST("/delete-account", command(MaxSignIn, func(c *echo.Context, in deletion) error {
		if err := a.auth.Confirm(c, accountOf(c), in.Password); err != nil {
			return err
		}
		return userOf(c).DeleteAccount(c.Request().Context(), in.Account)
	}))

	// Who else takes part in a study is private too.
	g.POST("/accounts", forAdmin(func(c *echo.Context) ([]library.Account, error) {
		return a.library.Accounts(c.Request().Context())
	}))
	g.POST("/invite", forAdmin(func(c *echo.Context) (account.Token, error) {
		return a.auth.Invite(c.Request().Context())
	}))
}

func forAdmin[Out any](do func(*echo.Context) (Out, error)) echo.HandlerFunc {
	return func(c *echo.Context) error {
		if !accountOf(c).Admin {
			return fault.Forbidden.Errorf("only an administrator may do this; ask yours")
		}
		out, err := do(c)
		return answer(c, out, err)
	}
}
