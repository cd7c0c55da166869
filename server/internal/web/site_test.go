package web_test

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"testing/fstest"

	"github.com/labstack/echo/v5"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/web"
)

func newSite(public *url.URL) *web.Site {
	site := web.New(slog.New(slog.DiscardHandler), public)
	site.Admit(func(c *echo.Context) bool { return c.QueryParam("pass") == "right" })
	site.GET("/private", func(c *echo.Context) error { return c.String(http.StatusOK, "let in") }, site.Admitted)
	site.GET("/fault", func(*echo.Context) error { return errors.New("/secret/path") })
	site.MountPages(fstest.MapFS{
		"index.html":     {Data: []byte("studio")},
		"library.html":   {Data: []byte("library")},
		"static/a.js":    {Data: []byte("plain")},
		"static/a.js.gz": {Data: []byte("packed")},
		"static/a.js.br": {Data: []byte("smaller")},
	})
	return site
}

// get calls the handler directly, so no address here is ever dialled.
func get(site *web.Site, peer, address string, header http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, address, nil)
	request.RemoteAddr = peer + ":50000"
	if header != nil {
		request.Header = header
	}
	response := httptest.NewRecorder()
	site.ServeHTTP(response, request)
	return response
}

func TestWhoGetsIn(t *testing.T) {
	const here, away = "127.0.0.1", "192.0.2.9"
	direct := newSite(nil)
	proxied := newSite(&url.URL{Scheme: "https", Host: "school.example", Path: "/egolens/"})
	origin := func(page string) http.Header { return http.Header{"Origin": {page}} }

	for name, test := range map[string]struct {
		site          *web.Site
		peer, address string
		header        http.Header
		status        int
		body          string
	}{
		"own page":                 {direct, here, "http://127.0.0.1:8640/private", origin("http://127.0.0.1:8640"), 200, "let in"},
		"forwarded port":           {direct, here, "http://localhost:9999/private", origin("http://localhost:9999"), 200, "let in"},
		"foreign origin":           {direct, here, "http://127.0.0.1:8640/private", origin("http://other.example"), 403, "--public-url"},
		"another local program":    {direct, here, "http://127.0.0.1:8640/private", origin("http://127.0.0.1:3000"), 403, "own page"},
		"sandboxed page":           {direct, here, "http://127.0.0.1:8640/private", origin("null"), 403, "own page"},
		"rebound name":             {direct, here, "http://other.example:8640/", origin("http://other.example:8640"), 403, "address it printed"},
		"stranger":                 {direct, away, "http://192.0.2.1:8640/private", nil, 401, "sign in"},
		"stranger saying loopback": {direct, away, "http://localhost:8640/private", nil, 401, "sign in"},
		"stranger with a pass":     {direct, away, "http://192.0.2.1:8640/private?pass=right", nil, 200, "let in"},
		"undeclared proxy":         {direct, here, "http://localhost:8640/private", http.Header{"X-Forwarded-For": {away}}, 401, "sign in"},
		"silent declared proxy":    {proxied, here, "http://127.0.0.1:8640/private", nil, 401, "sign in"},
		"proxy keeping the path":   {proxied, here, "http://school.example/egolens/private?pass=right", origin("https://school.example"), 200, "let in"},
		"proxy rewriting all":      {proxied, here, "http://127.0.0.1:8640/private?pass=right", origin("https://school.example"), 200, "let in"},
		"sub-path without a slash": {proxied, here, "http://school.example/egolens", nil, 308, ""},
	} {
		t.Run(name, func(t *testing.T) {
			response := get(test.site, test.peer, test.address, test.header)
			require.Equal(t, test.status, response.Code)
			require.Contains(t, response.Body.String(), test.body)
		})
	}
}

func TestPages(t *testing.T) {
	site := newSite(nil)
	page := func(path string, header http.Header) *httptest.ResponseRecorder {
		return get(site, "127.0.0.1", "http://localhost"+path, header)
	}
	require.Equal(t, "studio", page("/", nil).Body.String())
	require.Equal(t, "library", page("/library", nil).Body.String())
	require.Equal(t, "plain", page("/static/a.js", nil).Body.String())
	require.Equal(t, http.StatusNotFound, page("/../go.mod", nil).Code)

	smaller := page("/static/a.js", http.Header{"Accept-Encoding": {"gzip, br"}})
	require.Equal(t, "smaller", smaller.Body.String())
	require.Equal(t, "br", smaller.Header().Get("Content-Encoding"))

	packed := page("/static/a.js", http.Header{"Accept-Encoding": {"gzip, deflate"}})
	require.Equal(t, "packed", packed.Body.String())
	require.Equal(t, "gzip", packed.Header().Get("Content-Encoding"))
	require.Contains(t, packed.Header().Get("Content-Type"), "javascript")
	require.Contains(t, packed.Header().Get("Cache-Control"), "immutable")
}

func TestAFaultShowsNoDetail(t *testing.T) {
	response := get(newSite(nil), "127.0.0.1", "http://localhost/fault", nil)
	require.Equal(t, http.StatusInternalServerError, response.Code)
	require.NotContains(t, response.Body.String(), "secret")
}
