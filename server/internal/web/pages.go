package web

import (
	"cmp"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v5"
)

// MountPages serves the built pages. A file's ".gz" twin, compressed at build
// time, is sent in its place to clients that accept it.
func (s *Site) MountPages(pages fs.FS) {
	s.Match([]string{http.MethodGet, http.MethodHead}, "/*", func(c *echo.Context) error {
		name := cmp.Or(strings.TrimPrefix(c.Request().URL.Path, "/"), "index.html")
		if path.Ext(name) == "" {
			name += ".html"
		}
		if _, err := fs.Stat(pages, name); err != nil {
			return echo.NewHTTPError(http.StatusNotFound, "egolens has no such page; start again from the address it printed")
		}
		header := c.Response().Header()
		header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		header.Set("Vary", "Accept-Encoding")
		if strings.HasPrefix(name, "static/") { // these names hold a hash of their content
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		if _, err := fs.Stat(pages, name+".gz"); err == nil && strings.Contains(c.Request().Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			name += ".gz"
		}
		return c.FileFS(name, pages)
	})
}
