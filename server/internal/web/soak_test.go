package web_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/practice"
	"egolens/shared/testkit"
	"egolens/shared/wire"
)

// holdings is what the process has in hand while nothing is going on.
type holdings struct {
	megabytes, goroutines, files, mats float64
}

func holdingsOf(t *testing.T, server *httptest.Server) holdings {
	time.Sleep(5 * time.Second) // for closed sockets to be noticed
	debug.FreeOSMemory()
	response, err := server.Client().Get(server.URL + "/metrics")
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	metric := func(name string) float64 {
		match := regexp.MustCompile(`(?m)^` + name + ` (.*)$`).FindSubmatch(text)
		require.NotNil(t, match, name)
		value, err := strconv.ParseFloat(string(match[1]), 64)
		require.NoError(t, err)
		return value
	}
	h := holdings{
		megabytes:  metric("process_resident_memory_bytes") / 1e6,
		files:      metric("process_open_fds"),
		goroutines: float64(runtime.NumGoroutine()),
	}
	if mats := pprof.Lookup("gocv.io/x/gocv.Mat"); mats != nil { // the tag matprofile adds it
		h.mats = float64(mats.Count())
	}
	return h
}

// For half an hour, clients come, work, send nonsense and leave in mid-request.
func TestSoak(t *testing.T) {
	testkit.Long(t)
	server := serve(t)
	path := filepath.Join(t.TempDir(), "clip.mp4")
	require.NoError(t, drawn.Video(t.Context(), path, drawn.Clip{Activities: []practice.Activity{practice.Waving}, Seconds: 0.5}))
	video, err := os.ReadFile(path)
	require.NoError(t, err)
	request := &wire.Request{ID: 1, Spec: spec, Live: true, WantFlow: true, Gap: 0.1, First: frame(t, 0), Second: frame(t, 4)}

	samples := 0
	work := func(length time.Duration) holdings {
		for began := time.Now(); time.Since(began) < length; {
			c := dial(t, server)
			for range 40 {
				c.result(request)
				samples++
				time.Sleep(200 * time.Millisecond)
			}
			c.send([]byte("nonsense"))
			c.send(wire.Encode(request))
			require.NoError(t, c.conn.Close())
			for name, file := range map[string][]byte{"clip.avi": video, "photo.heic": request.First} {
				response, err := server.Client().Post(server.URL+"/api/convert?name="+name, "", bytes.NewReader(file))
				require.NoError(t, err)
				_, err = io.Copy(io.Discard, response.Body)
				require.NoError(t, err)
				require.NoError(t, response.Body.Close())
				require.Equal(t, http.StatusOK, response.StatusCode)
			}
		}
		return holdingsOf(t, server)
	}

	early, late := work(5*time.Minute), work(25*time.Minute)
	t.Logf("%d samples; after 5 minutes %+v, after 30 %+v", samples, early, late)
	require.Less(t, late.megabytes, early.megabytes+25)
	require.LessOrEqual(t, late.goroutines, early.goroutines+2)
	require.LessOrEqual(t, late.files, early.files+2)
	require.Zero(t, late.mats)
}
