package main

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/practice"
	"egolens/shared/recipes"
)

const testToken = "a token for tests"

// replica is an `egolens extractor` in a process of its own.
type replica struct {
	*exec.Cmd
	host string
}

func startReplica(t *testing.T, backbone string) replica {
	t.Setenv(tokenVariable, testToken)
	cmd := process(t, "extractor", "--listen", "127.0.0.1:0", "--device", "cpu", "--load", backbone)
	return replica{cmd, strings.TrimPrefix(listen(t, cmd), "ws://")}
}

// busy reports whether the replica's metrics show requests under way.
func (r replica) busy(t *testing.T) bool {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+r.host+"/metrics", nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+testToken)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return regexp.MustCompile(`(?m)^egolens_requests_under_way [1-9]`).Match(text)
}

// balance starts HAProxy, with the configuration that is shipped, and returns its address.
func balance(t *testing.T, first, second replica) string {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	if _, err := exec.LookPath("haproxy"); err != nil {
		t.Skip("needs HAProxy")
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer listener.Close()
	socket, err := listener.File()
	require.NoError(t, err)
	defer socket.Close()

	proxy := exec.CommandContext(t.Context(), "haproxy", "-f", "../deploy/haproxy.cfg")
	proxy.Env = append(os.Environ(), "LISTEN=fd@3", "EXTRACTOR_1="+first.host, "EXTRACTOR_2="+second.host)
	proxy.ExtraFiles = []*os.File{socket}
	require.NoError(t, proxy.Start())
	t.Cleanup(func() { _ = proxy.Wait() }) // it has been killed
	return "ws://" + listener.Addr().String()
}

// killWhenBusy runs a command, and kills a replica while it is working for it.
func killWhenBusy(t *testing.T, victim replica, args ...string) {
	command := process(t, args...)
	require.NoError(t, command.Start())
	done := make(chan error, 1)
	go func() { done <- command.Wait() }()
	for !victim.busy(t) {
		select {
		case err := <-done:
			require.Fail(t, "the command ended before the replica had work", "%v: %s", err, command.Stderr)
		case <-time.After(5 * time.Millisecond):
		}
	}
	require.NoError(t, victim.Process.Kill())
	require.NoError(t, <-done, command.Stderr)
	require.Contains(t, fmt.Sprint(command.Stderr), "its requests go again")
}

func TestADeadReplicaCostsOnlyARetry(t *testing.T) {
	first, second := startReplica(t, "mobilenetv3"), startReplica(t, "mobilenetv3")
	address := balance(t, first, second)
	video, local, remote := filepath.Join(t.TempDir(), "clip.mp4"), t.TempDir(), t.TempDir()
	require.NoError(t, drawn.Video(t.Context(), video, drawn.Clip{Activities: practice.Activities, Seconds: 2}))
	extract := []string{"extract", video, "--no-cache", "--device", "cpu", "--backbone", "mobilenetv3", "--rate", "10"}

	mustRun(t, append(extract, "--out", local)...)
	killWhenBusy(t, first, append(extract, "--out", remote, "--extractor", address)...)

	want, err := os.ReadFile(filepath.Join(local, "clip.npy"))
	require.NoError(t, err)
	got, err := os.ReadFile(filepath.Join(remote, "clip.npy"))
	require.NoError(t, err)
	require.True(t, string(want) == string(got), "the vectors differ") //nolint:testifylint // a diff of megabytes helps nobody
}

func TestAnImportOutlivesAReplica(t *testing.T) {
	const photos = 48
	backbone := recipes.FastPhotos().Spec.Backbone
	first, second := startReplica(t, backbone), startReplica(t, backbone)
	address := balance(t, first, second)
	card, local, remote := t.TempDir(), t.TempDir(), t.TempDir()
	for i := range photos {
		require.NoError(t, drawn.Photo(filepath.Join(card, fmt.Sprintf("09%02d00.jpg", i)), practice.Figure(1+i%4), practice.Waving, float64(i)/7))
	}
	command := []string{"import", card, "--date", "2026-03-01", "--device", "cpu", "--no-words"}

	mustRun(t, append(command, "--data", local)...)
	killWhenBusy(t, first, append(command, "--data", remote, "--extractor", address)...)

	want := storedVectors(t, local)
	require.Len(t, want, photos)
	require.Equal(t, want, storedVectors(t, remote))
}

// storedVectors returns a hash of each vector in a Library, in the order of their times.
func storedVectors(t *testing.T, data string) (hashes []string) {
	db, err := sql.Open("sqlite3", filepath.Join(data, "library", "library.db"))
	require.NoError(t, err)
	defer db.Close()
	rows, err := db.QueryContext(t.Context(), `SELECT data FROM vectors JOIN moments ON id = moment ORDER BY time`)
	require.NoError(t, err)
	defer rows.Close()
	for rows.Next() {
		var vector []byte
		require.NoError(t, rows.Scan(&vector))
		hashes = append(hashes, fmt.Sprintf("%x", sha256.Sum256(vector)))
	}
	require.NoError(t, rows.Err())
	return hashes
}

func TestAnExtractorNeedsItsToken(t *testing.T) {
	address := "ws://" + startReplica(t, "mobilenetv3").host
	t.Setenv(tokenVariable, "another")
	_, _, err := egolens(t, "serve", "--no-open", "--listen", "127.0.0.1:0", "--data", t.TempDir(), "--extractor", address)
	require.ErrorContains(t, err, "refused the token")

	t.Setenv(tokenVariable, "")
	_, _, err = egolens(t, "extractor", "--listen", "127.0.0.1:0")
	require.ErrorContains(t, err, tokenVariable+" is not set")
}
