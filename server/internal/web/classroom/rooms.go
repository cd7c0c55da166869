package classroom

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"time"

	"github.com/labstack/echo/v5"
	"github.com/labstack/echo/v5/middleware"

	"egolens/server/internal/web"
	"egolens/server/internal/wsconn"
	"egolens/shared/feature"
	"egolens/shared/room"
	"egolens/shared/room/relay"
)

// WrongCodes is how many an address may send at once, and then one a second.
// Past that, each costs it the connection. A right code always works, as a
// whole class may share the address with whoever is guessing.
const WrongCodes = 60

const (
	// keyHeader bears a guest's key on each call.
	keyHeader = "Egolens-Guest"
	// keyCookie bears it to the extractor, since a page cannot set a websocket's headers.
	keyCookie = "egolens-guest"
)

type rooms struct {
	site    *web.Site
	relay   *relay.Relay
	guesses *middleware.RateLimiterMemoryStore
}

func mountRooms(site *web.Site) {
	r := rooms{site, relay.New(), middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
		Rate: 1, Burst: WrongCodes, ExpiresIn: WrongCodes * time.Second,
	})}
	site.Admit(r.admit)
	site.GET("/api/rooms", r.host, site.Admitted)
	site.POST("/api/rooms/:code", r.call)
}

// admit lets a pupil use the room's network on the extractor, and nothing else, for as long as the room admits the pupil.
func (r rooms) admit(c *echo.Context) bool {
	cookie, err := c.Cookie(keyCookie)
	if err != nil || c.Path() != "/api/extract" {
		return false
	}
	guest := room.Key(cookie.Value).Guest()
	if !r.relay.MayExtract(guest) {
		return false
	}
	if c.IsWebSocket() {
		c.SetRequest(c.Request().WithContext(r.relay.Extracting(c.Request().Context(), guest)))
		web.LimitSpecs(c, func(spec feature.Spec) error {
			if !r.relay.MayUse(guest, spec) {
				return fmt.Errorf("this room does not use %s; reload the page", spec)
			}
			return nil
		})
	}
	return true
}

func (r rooms) host(c *echo.Context) error {
	if conn, err := upgrader.Upgrade(c.Response(), c.Request(), nil); err == nil { // else Upgrade has answered
		host := wsconn.New(conn, room.MaxCall, room.Patience)
		defer context.AfterFunc(c.Request().Context(), host.Close)()
		r.relay.Serve(host)
	}
	return nil
}

func (r rooms) call(c *echo.Context) error {
	request := c.Request()
	code, err := room.ParseCode(c.Param("code"))
	key := room.Key(request.Header.Get(keyHeader))
	switch {
	case request.ContentLength > room.MaxCall:
		return r.refuse(c, room.ErrTooLarge)
	case err != nil:
		return echo.NewHTTPError(http.StatusBadRequest, err.Error())
	case key == "":
		return echo.NewHTTPError(http.StatusBadRequest, "the call has no "+keyHeader+" header; have the proxy pass it on")
	}
	// A guest has one call at a time, so one from a device that has left the network must end.
	control, deadline := http.NewResponseController(c.Response()), time.Now().Add(room.Patience)
	if err := errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)); err != nil {
		return err
	}
	defer control.SetWriteDeadline(time.Time{}) //nolint:errcheck // it worked above; the connection may carry a long download next

	answer := answerWriter{c, func() {
		if r.relay.MayExtract(key.Guest()) {
			c.SetCookie(r.cookie(c, key))
		}
	}}
	return r.refuse(c, r.relay.Call(request.Context(), code, key.Guest(), request.Body, answer))
}

// answerWriter sends an answer, which comes in one write. Whether the guest is admitted is known only then.
type answerWriter struct {
	c      *echo.Context
	before func()
}

func (w answerWriter) Write(answer []byte) (int, error) {
	w.before()
	return len(answer), w.c.Blob(http.StatusOK, echo.MIMEOctetStream, answer)
}

func (r rooms) cookie(c *echo.Context, key room.Key) *http.Cookie {
	cookie := &http.Cookie{Name: keyCookie, Value: string(key), Path: "/api/extract", HttpOnly: true, Secure: c.IsTLS(), SameSite: http.SameSiteStrictMode}
	if public := r.site.Public(); public != nil && !c.IsTLS() {
		cookie.Path, cookie.Secure = path.Join("/", public.EscapedPath(), cookie.Path), public.Scheme == "https"
	}
	return cookie
}

var statuses = map[error]int{
	room.ErrUnknown:  http.StatusNotFound,
	room.ErrClosed:   http.StatusGone,
	room.ErrAway:     http.StatusServiceUnavailable,
	room.ErrTooLarge: http.StatusRequestEntityTooLarge,
}

// refuse gives the relay's error, if there is one, its status.
func (r rooms) refuse(c *echo.Context, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, room.ErrUnknown) {
		if allowed, _ := r.guesses.Allow(c.RealIP()); !allowed {
			c.Response().Header().Set("Connection", "close")
			return echo.NewHTTPError(http.StatusTooManyRequests, "this is one of many wrong codes from this network; check it against the screen that shows it")
		}
	}
	for known, status := range statuses {
		if errors.Is(err, known) {
			return echo.NewHTTPError(status, err.Error())
		}
	}
	return echo.NewHTTPError(http.StatusRequestTimeout, "the call did not get through; check the Wi-Fi, then try again")
}
