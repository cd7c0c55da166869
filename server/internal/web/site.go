// Package web is egolens's HTTP surface: the guards that every request passes,
// the pages, and the routes of the extractor. Other parts add their routes to
// its Site.
package web

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v5"
	"github.com/labstack/echo/v5/middleware"
)

// Site is an echo instance with egolens's guards and error format. Set it up
// completely before it serves.
//
// A handler's error reaches the client as {"error": "cause; remedy"}. Only an
// echo.HTTPError shows its message; any other is logged and answered with 500.
type Site struct {
	*echo.Echo

	public  *url.URL
	hosts   []string
	anyHost bool
	passes  []func(*echo.Context) bool
	trusted []func(*echo.Context) bool
}

// New returns a site that answers GET /healthz. The public address is where a
// proxy offers the site, or nil if none does.
func New(log *slog.Logger, public *url.URL) *Site {
	s := &Site{public: public}
	s.Echo = echo.NewWithConfig(echo.Config{Logger: log, HTTPErrorHandler: writeError, IPExtractor: echo.ExtractIPDirect()})
	if public != nil {
		s.AllowHost(public.Hostname())
		s.IPExtractor = echo.ExtractIPFromXFFHeader()
		s.Pre(stripPrefix(strings.TrimSuffix(public.Path, "/")))
	}
	s.Use(middleware.Recover(), s.checkHostAndOrigin, securityHeaders)
	s.GET("/healthz", func(c *echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	return s
}

// Public returns the address at which a proxy offers the site, or nil.
func (s *Site) Public() *url.URL { return s.public }

// stripPrefix serves a sub-path whether or not the proxy has removed it.
func stripPrefix(prefix string) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c *echo.Context) error {
			address := c.Request().URL
			if address.Path == prefix {
				return c.Redirect(http.StatusPermanentRedirect, prefix+"/")
			}
			if strings.HasPrefix(address.Path, prefix+"/") {
				address.Path = strings.TrimPrefix(address.Path, prefix)
				address.RawPath = strings.TrimPrefix(address.RawPath, prefix)
			}
			return next(c)
		}
	}
}

func writeError(c *echo.Context, err error) {
	if c.Request().Context().Err() != nil {
		return // the client has gone
	}
	status := echo.StatusCode(err)
	message := http.StatusText(status)
	if shown, ok := errors.AsType[*echo.HTTPError](err); ok {
		message = shown.Message
	} else if status == 0 {
		// The route's pattern is logged, as the path itself may hold a code or a name.
		c.Logger().Error("request failed", "method", c.Request().Method, "route", c.Path(), "error", err)
		status, message = http.StatusInternalServerError, "egolens met a fault of its own; its log has the cause"
	}
	if response, _ := echo.UnwrapResponse(c.Response()); response != nil && response.Committed {
		panic(http.ErrAbortHandler) // cuts the connection, so that half an answer cannot pass for a whole one
	}
	_ = c.JSON(status, map[string]string{"error": message}) // fails only if the client has gone
}
