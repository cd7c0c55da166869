package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v5"
)

// AllowHost lets the site be reached under one more name. Localhost and IP
// addresses need no leave: DNS rebinding works only through a foreign name.
func (s *Site) AllowHost(name string) { s.hosts = append(s.hosts, strings.ToLower(name)) }

// AllowAnyHost suits a site that trusts no request for where it comes from,
// such as an extractor behind its token and a load balancer's name.
func (s *Site) AllowAnyHost() { s.anyHost = true }

// Admit adds a way for a request from another machine to earn extraction,
// such as an account's session, a room's code or a token.
func (s *Site) Admit(pass func(*echo.Context) bool) { s.passes = append(s.passes, pass) }

// Trust is Admit for a pass whose holder may also start a large download on the server.
func (s *Site) Trust(pass func(*echo.Context) bool) {
	s.Admit(pass)
	s.trusted = append(s.trusted, pass)
}

func (s *Site) trusts(c *echo.Context) bool { return s.passed(c, s.trusted) }

// passed reports whether a request is local, or has one of some passes.
func (s *Site) passed(c *echo.Context, passes []func(*echo.Context) bool) bool {
	return s.IsLocal(c.Request()) || slices.ContainsFunc(passes, func(pass func(*echo.Context) bool) bool { return pass(c) })
}

// IsLocal reports whether a request comes straight from this machine's user.
// A proxy's requests also arrive over loopback and need not say whom they are
// for, so with a proxy declared no request is local.
func (s *Site) IsLocal(r *http.Request) bool {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	forwarded := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip", "Via"},
		func(header string) bool { return r.Header.Get(header) != "" })
	return s.public == nil && r.TLS == nil && !forwarded && err == nil && peer.Addr().IsLoopback() && isLoopback(hostname(r))
}

// Admitted is middleware that lets through local requests, and those that a pass admits.
func (s *Site) Admitted(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c *echo.Context) error {
		if s.passed(c, s.passes) {
			return next(c)
		}
		return echo.NewHTTPError(http.StatusUnauthorized,
			"from another machine, egolens works only for people it knows; sign in to the Library, or join a room with its code")
	}
}

func (s *Site) checkHostAndOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c *echo.Context) error {
		r := c.Request()
		if host := hostname(r); !s.allowsHost(host) {
			return echo.NewHTTPError(http.StatusForbidden,
				fmt.Sprintf("egolens does not answer to the name %q; use the address it printed, or start it with --public-url", host))
		}
		if origin := r.Header.Get("Origin"); origin != "" && !s.allowsOrigin(origin, r) {
			return echo.NewHTTPError(http.StatusForbidden,
				fmt.Sprintf("a page from %q may not use egolens; open egolens's own page, or name your proxy with --public-url", origin))
		}
		return next(c)
	}
}

func (s *Site) allowsHost(host string) bool {
	_, err := netip.ParseAddr(host)
	return s.anyHost || err == nil || isLoopback(host) || slices.Contains(s.hosts, host)
}

func (s *Site) allowsOrigin(origin string, r *http.Request) bool {
	page, err := url.Parse(origin)
	if err != nil {
		return false
	}
	return strings.EqualFold(page.Host, r.Host) || s.public != nil && strings.EqualFold(page.Host, s.public.Host)
}

func hostname(r *http.Request) string { return strings.ToLower((&url.URL{Host: r.Host}).Hostname()) }

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// contentPolicy keeps a page from loading from, or sending to, any other host.
const contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' blob: data:; media-src 'self' blob:; connect-src 'self' blob: data:; worker-src 'self' blob:; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func securityHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c *echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		return next(c)
	}
}
