package web_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/labstack/echo/v5"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
	"egolens/server/internal/web"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

const (
	pictureRoute = "/api/weights/siglip2"
	// Where the picture tower's header ends and its tensors begin in the publisher's file, and their size together.
	headerEnd, towerStart, towerSize = 49_024, 1_129_264_008, 371_585_920
)

// towerMirror serves the real picture tower out of the cache, before which it puts an empty one.
type towerMirror struct {
	path  string       // of the tower in the empty cache
	sent  atomic.Int64 // bytes
	limit atomic.Int64 // at which it stalls
	down  atomic.Bool
}

func newTowerMirror(t *testing.T) *towerMirror {
	name := string(feature.PictureTower)
	require.NoError(t, backbone.Weights{}.Fetch(t.Context(), name, feature.Embedding))
	path, err := backbone.Weights{}.Path(name)
	require.NoError(t, err)
	file, err := os.Open(path)
	require.NoError(t, err)

	m := new(towerMirror)
	m.limit.Store(1 << 40)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var from, last int64
		if _, err := fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-%d", &from, &last); err != nil || m.down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		size := last + 1 - from
		if from >= towerStart {
			from += headerEnd - towerStart
		}
		w.WriteHeader(http.StatusPartialContent)
		n, _ := io.Copy(w, io.NewSectionReader(file, from, min(size, m.limit.Load()-m.sent.Load())))
		if m.sent.Add(n); n < size {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
	}))
	t.Cleanup(func() { server.Close(); file.Close() })
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	m.path, err = backbone.Weights{}.Path(name)
	require.NoError(t, err)
	return m
}

// serveWeights starts a site on which the header Pass admits a pupil or an account.
func serveWeights(t *testing.T, backend extract.Backend, policy extract.TowerPolicy) *httptest.Server {
	shared := extract.Share(backend)
	shared.Towers = policy
	site := web.New(quiet, nil)
	site.Admit(func(c *echo.Context) bool { return c.Request().Header.Get("Pass") == "pupil" })
	site.Trust(func(c *echo.Context) bool { return c.Request().Header.Get("Pass") == "account" })
	site.MountExtractor(shared, site.Admitted)
	site.MountWeights(shared)
	server := httptest.NewServer(site)
	t.Cleanup(func() {
		server.Close()
		require.NoError(t, shared.Close())
	})
	return server
}

func newLocal() extract.Backend { return extract.NewLocal(inference.Options{Device: "cpu"}, quiet) }

// viaReplica returns a backend whose work is done by a replica.
func viaReplica(t *testing.T) extract.Backend {
	address, err := url.Parse(serveWeights(t, newLocal(), extract.AsNeeded).URL)
	require.NoError(t, err)
	address.Scheme = "ws"
	remote, err := extract.Dial(t.Context(), address, "", quiet)
	require.NoError(t, err)
	return remote
}

func askWeights(t *testing.T, server *httptest.Server, method, route, pass string) (status int, weights web.Weights) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, server.URL+route, nil)
	require.NoError(t, err)
	if pass != "" {
		request.Header.Set("Pass", pass)
		request.Header.Set("X-Forwarded-For", "192.0.2.7") // so that it is not local
	}
	response, err := server.Client().Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.NoError(t, json.NewDecoder(response.Body).Decode(&weights))
	return response.StatusCode, weights
}

// awaitPicture waits until the picture tower is in a state, with at least some bytes there.
func awaitPicture(t *testing.T, server *httptest.Server, state wire.DownloadState, least int64) wire.Download {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(10 * time.Millisecond) {
		_, weights := askWeights(t, server, http.MethodGet, "/api/weights", "")
		if weights.Picture.State == state && weights.Picture.Done >= least {
			return weights.Picture
		}
		require.True(t, time.Now().Before(deadline), "waiting for %s: %+v", state, weights.Picture)
	}
}

func (c client) failure(request *wire.Request) *wire.Failure {
	c.send(wire.Encode(request))
	reply := c.reply()
	require.IsType(c, new(wire.Failure), reply)
	return reply.(*wire.Failure)
}

func TestATowerIsDownloadedOnlyOnRequest(t *testing.T) {
	for name, backend := range map[string]func(*testing.T) extract.Backend{"here": func(*testing.T) extract.Backend { return newLocal() }, "on a replica": viaReplica} {
		t.Run(name, func(t *testing.T) {
			mirror := newTowerMirror(t)
			server := serveWeights(t, backend(t), extract.OnRequest)
			require.Equal(t, wire.Download{State: wire.Absent, Total: towerSize}, awaitPicture(t, server, wire.Absent, 0))
			c, picture := dial(t, server), &wire.Request{ID: 1, Spec: feature.Words, First: frame(t, 0)}
			require.Equal(t, feature.PictureTower, c.failure(picture).Missing)
			require.Equal(t, feature.TextTower, c.failure(&wire.Request{ID: 2, Spec: feature.Words, Phrase: "tea"}).Missing)
			require.Zero(t, mirror.sent.Load())

			mirror.down.Store(true)
			askWeights(t, server, http.MethodPost, pictureRoute, "")
			require.Contains(t, awaitPicture(t, server, wire.Failed, 0).Problem, "503 Service Unavailable; try again to resume")

			mirror.down.Store(false)
			mirror.limit.Store(10e6)
			for range 2 { // a second tab joins the first one's download
				_, weights := askWeights(t, server, http.MethodPost, pictureRoute, "")
				require.Equal(t, wire.Downloading, weights.Picture.State)
			}
			awaitPicture(t, server, wire.Downloading, 8e6)
			require.Equal(t, feature.PictureTower, c.failure(picture).Missing)
			_, weights := askWeights(t, server, http.MethodDelete, pictureRoute, "")
			require.Equal(t, wire.Absent, weights.Picture.State)
			require.Greater(t, weights.Picture.Done, int64(8e6))

			mirror.limit.Store(1 << 40)
			askWeights(t, server, http.MethodPost, pictureRoute, "")
			awaitPicture(t, server, wire.Ready, towerSize)
			require.Len(t, c.result(picture).Vector, 768)
			require.InDelta(t, towerSize, mirror.sent.Load(), 2e6, "it resumed, and fetched nothing of the text tower")
		})
	}
}

func TestOnlyTheServersOwnPeopleMayStartADownload(t *testing.T) {
	mirror := newTowerMirror(t)
	mirror.down.Store(true)
	server := serveWeights(t, newLocal(), extract.OnRequest)
	for pass, want := range map[string]int{"stranger": http.StatusUnauthorized, "pupil": http.StatusForbidden, "account": http.StatusOK, "": http.StatusOK} {
		for _, method := range []string{http.MethodPost, http.MethodDelete} {
			status, _ := askWeights(t, server, method, pictureRoute, pass)
			require.Equal(t, want, status, "%s by %q", method, pass)
		}
		_, weights := askWeights(t, server, http.MethodGet, "/api/weights", pass)
		require.Equal(t, want == http.StatusOK, weights.MayDownload, pass)
	}
	status, _ := askWeights(t, server, http.MethodPost, "/api/weights/vgg16", "")
	require.Equal(t, http.StatusNotFound, status)
}

func TestADamagedTowerIsOfferedAgainAndNotFetchedUnasked(t *testing.T) {
	mirror := newTowerMirror(t)
	server := serveWeights(t, newLocal(), extract.OnRequest)
	require.NoError(t, os.MkdirAll(filepath.Dir(mirror.path), 0o700))
	require.NoError(t, os.WriteFile(mirror.path, nil, 0o600))
	require.NoError(t, os.Truncate(mirror.path, towerSize))
	awaitPicture(t, server, wire.Ready, 0) // as when a command has fetched it

	failure := dial(t, server).failure(&wire.Request{ID: 1, Spec: feature.Words, First: frame(t, 0)})
	require.Equal(t, feature.PictureTower, failure.Missing)
	require.Contains(t, failure.Reason, "damaged")
	awaitPicture(t, server, wire.Absent, 0)
	require.Zero(t, mirror.sent.Load())
}

func TestAServerCanDoWithoutTheTowers(t *testing.T) {
	server := serveWeights(t, newLocal(), extract.Never)
	awaitPicture(t, server, wire.Off, 0)
	status, _ := askWeights(t, server, http.MethodPost, pictureRoute, "")
	require.Equal(t, http.StatusConflict, status)
	require.Contains(t, dial(t, server).failure(&wire.Request{ID: 1, Spec: feature.Words, Phrase: "tea"}).Reason, "--no-words")
}

func TestAPhraseMeetsItsPictureThroughASocketAndAReplica(t *testing.T) {
	c := dial(t, serveWeights(t, viaReplica(t), extract.AsNeeded))
	colours := []string{"red", "green", "blue"}
	var phrases [][]float32
	for _, colour := range colours {
		phrases = append(phrases, c.result(&wire.Request{ID: 1, Spec: feature.Words, Phrase: "a plain " + colour + " picture"}).Vector)
	}
	for i := range colours {
		picture := make(feature.Picture, feature.PictureLen(224))
		for at := i; at < len(picture); at += 3 {
			picture[at] = 200
		}
		vector := c.result(&wire.Request{ID: 2, Spec: feature.Words, Raw: true, First: picture}).Vector
		require.Greater(t, feature.Cosine(vector, phrases[i]), max(feature.Cosine(vector, phrases[(i+1)%3]), feature.Cosine(vector, phrases[(i+2)%3])))
	}
	require.Contains(t, c.failure(&wire.Request{ID: 3, Spec: spec, Phrase: "tea"}).Reason, "a phrase has no vector of mobilenetv3")
	require.Contains(t, c.failure(&wire.Request{ID: 4, Spec: extract.PhraseSpec, First: frame(t, 0)}).Reason, "unknown backbone")
}
