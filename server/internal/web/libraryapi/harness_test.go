package libraryapi_test

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/network/inference"
	"egolens/server/internal/web"
	"egolens/server/internal/web/account"
	"egolens/server/internal/web/libraryapi"
)

const password = "correct horse"

// server is an empty Library behind a real socket.
type server struct {
	url     string
	data    string
	site    *web.Site
	library *library.Library
	auth    *account.Authenticator
	ex      *extract.Shared
	// ahead is how far its clock has been put forward.
	ahead atomic.Int64
}

func newServer(tb testing.TB) *server {
	tb.Helper()
	s := &server{data: tb.TempDir(), site: web.New(slog.New(slog.NewTextHandler(tb.Output(), nil)), nil)}
	var err error
	s.library, err = library.Open(tb.Context(), s.data)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, s.library.Close()) })
	s.ex = extract.Share(extract.NewLocal(inference.Options{Device: "cpu"}, slog.New(slog.DiscardHandler)))
	s.ex.Towers = extract.Never
	tb.Cleanup(func() { require.NoError(tb, s.ex.Close()) })
	s.auth = account.New(s.library, func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) })
	libraryapi.Mount(s.site, s.library, s.auth, s.ex)
	listening := httptest.NewServer(s.site)
	tb.Cleanup(listening.Close)
	s.url = listening.URL
	return s
}

// browser is one visitor, with cookies of its own.
type browser struct {
	server *server
	client *http.Client
	// in is the study or wearer that its requests work within, or 0.
	in int64
}

func (b browser) within(owner int64) browser {
	b.in = owner
	return b
}

func (s *server) stranger() browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return browser{server: s, client: &http.Client{Jar: jar}}
}

// owner claims the administrator's account.
func (s *server) owner(tb testing.TB, name string) browser {
	tb.Helper()
	token, err := s.auth.IssueToOwner(tb.Context())
	require.NoError(tb, err)
	return s.claim(tb, token, name)
}

// member adds an ordinary account.
func (s *server) member(tb testing.TB, name string) browser {
	tb.Helper()
	token, err := s.auth.Invite(tb.Context())
	require.NoError(tb, err)
	return s.claim(tb, token, name)
}

func (s *server) claim(tb testing.TB, token account.Token, name string) browser {
	tb.Helper()
	b := s.stranger()
	b.post(tb, "/follow-link", token).ok(tb)
	b.post(tb, "/claim", object{"name": name, "password": password}).ok(tb)
	return b
}

type object = map[string]any

type reply struct {
	status int
	header http.Header
	body   []byte
}

// request makes a request to one of the Library's routes. A body that is not bytes is sent as JSON.
func (b browser) request(tb testing.TB, method, path string, body any) *http.Request {
	tb.Helper()
	data, isBytes := body.([]byte)
	if !isBytes {
		var err error
		data, err = json.Marshal(body)
		require.NoError(tb, err)
	}
	if b.in != 0 {
		path = probe{path: path}.within(b.in).path
	}
	request, err := http.NewRequestWithContext(tb.Context(), method, b.server.url+libraryapi.Prefix+path, bytes.NewReader(data))
	require.NoError(tb, err)
	return request
}

func (b browser) send(tb testing.TB, request *http.Request) reply {
	tb.Helper()
	response, err := b.client.Do(request)
	require.NoError(tb, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(tb, err)
	return reply{response.StatusCode, response.Header, body}
}

func (b browser) post(tb testing.TB, path string, body any) reply {
	tb.Helper()
	return b.send(tb, b.request(tb, http.MethodPost, path, body))
}

func (b browser) get(tb testing.TB, path string) reply {
	tb.Helper()
	return b.send(tb, b.request(tb, http.MethodGet, path, []byte{}))
}

func (b browser) visitor(tb testing.TB) account.Visitor {
	tb.Helper()
	return call[account.Visitor](tb, b, "/visitor", nil)
}

// call makes a call that should succeed, and returns its answer.
func call[Out any](tb testing.TB, b browser, path string, body any) (out Out) {
	tb.Helper()
	require.NoError(tb, json.Unmarshal(b.post(tb, path, body).ok(tb), &out))
	return out
}

func (r reply) ok(tb testing.TB) []byte {
	tb.Helper()
	require.Equal(tb, http.StatusOK, r.status, "%s", r.body)
	return r.body
}

func (r reply) refused(tb testing.TB, status int, cause string) {
	tb.Helper()
	require.Equal(tb, status, r.status, "%s", r.body)
	require.Contains(tb, r.header.Get("Content-Type"), "application/json")
	require.Contains(tb, string(r.body), cause)
}
