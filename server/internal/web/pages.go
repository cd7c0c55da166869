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

// encodings are the ways in which the build compresses files, the smaller first.
var encodings = []struct{ name, extension string }{{"br", ".br"}, {"gzip", ".gz"}}

// MountPages serves the built pages. A file's compressed twin is sent in its place to clients that accept it.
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
		for _, e := range encodings {
			if _, err := fs.Stat(pages, name+e.extension); err == nil && strings.Contains(c.Request().Header.Get("Accept-Encoding"), e.name) {
				header.Set("Content-Encoding", e.name)
				return c.FileFS(name+e.extension, pages)
			}
		}
		return c.FileFS(name, pages)
	})
}
