package libraryapi

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
)

// The most bytes in a request's body.
const (
	MaxSignIn  = 4 << 10
	MaxCall    = 4 << 20
	MaxFootage = 256 << 30
)

// fetch, ask and tell take their functions in the shape of a method expression,
// such as library.User.Timeline.

// fetch answers with what a method without arguments returns.
func fetch[Out any](do func(library.User, context.Context) (Out, error)) echo.HandlerFunc {
	return func(c *echo.Context) error {
		out, err := do(userOf(c), c.Request().Context())
		return answer(c, out, err)
	}
}

// ask passes a request's JSON to a method, and answers with its result.
func ask[In, Out any](do func(library.User, context.Context, In) (Out, error)) echo.HandlerFunc {
	return withJSON(MaxCall, func(c *echo.Context, in In) (Out, error) {
		return do(userOf(c), c.Request().Context(), in)
	})
}

// tell is ask for a method without a result.
func tell[In any](do func(library.User, context.Context, In) error) echo.HandlerFunc {
	return command(MaxCall, func(c *echo.Context, in In) error { return do(userOf(c), c.Request().Context(), in) })
}

// receive passes on the file in a request's body, and the name in its query.
func receive[Out any](limit int64, do func(*echo.Context, string, io.Reader) (Out, error)) echo.HandlerFunc {
	return func(c *echo.Context) error {
		name := c.QueryParam("name")
		if err := checkLength(c, name, limit); err != nil {
			return err
		}
		out, err := do(c, name, c.Request().Body)
		return answer(c, out, err)
	}
}

func command[In any](limit int64, do func(*echo.Context, In) error) echo.HandlerFunc {
	return withJSON(limit, func(c *echo.Context, in In) (any, error) { return nil, do(c, in) })
}

func withJSON[In, Out any](limit int64, do func(*echo.Context, In) (Out, error)) echo.HandlerFunc {
	return func(c *echo.Context) error {
		if err := checkLength(c, "the request", limit); err != nil {
			return err
		}
		in, err := decode[In](c.Request().Body)
		if err != nil {
			return err
		}
		out, err := do(c, in)
		return answer(c, out, err)
	}
}

func decode[In any](r io.Reader) (in In, err error) {
	if err := json.NewDecoder(r).Decode(&in); err != nil {
		return in, fault.Invalid.Errorf("the request cannot be read (%v); reload the page", err)
	}
	return in, nil
}

func answer(c *echo.Context, out any, err error) error {
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, out)
}

// checkLength refuses a body before any of it is read. The stated length is
// enough to go by, as net/http reads no further.
func checkLength(c *echo.Context, what string, limit int64) error {
	switch length := c.Request().ContentLength; {
	case length < 0:
		return echo.NewHTTPError(http.StatusLengthRequired, what+" came without its length; send a Content-Length header")
	case length > limit:
		return echo.NewHTTPError(http.StatusRequestEntityTooLarge,
			fmt.Sprintf("%s has %d bytes, and the limit is %d; check that it is the right one, or send it in parts", what, length, limit))
	}
	return nil
}

func idOf(c *echo.Context) (int64, error) {
	id, err := echo.PathParam[int64](c, "id")
	if err != nil {
		return 0, fault.NotFound.Errorf("the address holds no number; reload the page")
	}
	return id, nil
}
