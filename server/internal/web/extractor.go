package web

import (
	"crypto/subtle"
	"fmt"
	"net/http"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v5"

	"egolens/server/internal/extract"
	"egolens/shared/feature"
)

// MaxConnections is how many extraction sockets may be open at once.
const MaxConnections = 512

// MountExtractor adds the extraction socket and its metrics, behind a guard.
func (s *Site) MountExtractor(shared *extract.Shared, guard echo.MiddlewareFunc) {
	m := newMetrics()
	places := make(chan struct{}, MaxConnections)
	// Every request has passed checkHostAndOrigin, which knows about proxies.
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}

	s.GET("/metrics", echo.WrapHandler(m), guard)
	s.GET("/api/extract", func(c *echo.Context) error {
		// A browser tells a page nothing of why a websocket was refused, so it asks again plainly.
		if !c.IsWebSocket() {
			return c.NoContent(http.StatusNoContent)
		}
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		default:
			return echo.NewHTTPError(http.StatusServiceUnavailable,
				fmt.Sprintf("egolens already serves %d connections, which is its limit; close some tabs, or try again later", MaxConnections))
		}
		if conn, err := upgrader.Upgrade(c.Response(), c.Request(), nil); err == nil { // else Upgrade has answered
			m.connections.Inc()
			defer m.connections.Dec()
			vet, _ := c.Get(vetKey).(func(feature.Spec) error)
			serveSocket(c.Request().Context(), conn, shared, m, vet)
		}
		return nil
	}, guard)
}

const vetKey = "egolens/vet"

// LimitSpecs lets a guard hold the socket that it admits to the specs for which vet returns nil.
// A spec can cost a large download, and the memory of a network.
func LimitSpecs(c *echo.Context, vet func(feature.Spec) error) { c.Set(vetKey, vet) }

// Token is a guard that lets through requests that bear a token.
func Token(token string) echo.MiddlewareFunc {
	want := []byte("Bearer " + token)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c *echo.Context) error {
			if subtle.ConstantTimeCompare([]byte(c.Request().Header.Get("Authorization")), want) != 1 {
				return echo.NewHTTPError(http.StatusUnauthorized, "the token is missing or wrong; send the extractor's EGOLENS_EXTRACTOR_TOKEN as a bearer token")
			}
			return next(c)
		}
	}
}
