package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"
)

const password = "correct horse"

type object = map[string]any

// visitor calls a server as the Library's page does.
type visitor struct {
	*trial
	client  http.Client
	address string
	pid     int // the server's, for its owner
}

// visit serves a data folder while its owner does something. Each visit has a
// server of its own, so that the peak of memory is that visit's.
func (t *trial) visit(data string, do func(*visitor)) {
	if t.err != nil {
		return
	}
	link, err := exec.CommandContext(t.ctx, egolens, "account", "link", "--user", "owner", "--data", data).Output()
	if t.check(err); err != nil {
		return
	}
	s, err := t.start(egolens, "serve", "--listen", "127.0.0.1:0", "--no-open", "--data", data)
	if t.check(err); err != nil {
		return
	}
	v := t.stranger(s.address)
	v.pid = s.cmd.Process.Pid
	_, token, _ := strings.Cut(strings.TrimSpace(string(link)), "#link=")
	v.call("follow-link", token, nil)
	v.call("claim", object{"name": "owner", "password": password}, nil)
	time.Sleep(time.Second / 4) // the server loads the Studio's network as it starts
	do(v)
	t.worst.megabytes = max(t.worst.megabytes, s.stop())
}

func (t *trial) stranger(address string) *visitor {
	jar, _ := cookiejar.New(nil) // it never fails
	return &visitor{trial: t, client: http.Client{Jar: jar}, address: address}
}

// send makes a request, relative to the Library's routes, and returns its seconds.
// The answer goes into out, which is a writer, something to decode JSON into, or nil.
func (v *visitor) send(method, route string, body []byte, out any) float64 {
	if v.err != nil {
		return 0
	}
	path, query, _ := strings.Cut(route, "?")
	address, _ := url.JoinPath(v.address, "api/library", path) // the server printed it
	request, err := http.NewRequestWithContext(v.ctx, method, address+"?"+query, bytes.NewReader(body))
	if v.check(err); err != nil {
		return 0
	}
	started := time.Now()
	response, err := v.client.Do(request)
	if v.check(err); err != nil {
		return 0
	}
	defer response.Body.Close()
	switch w, isWriter := out.(io.Writer); {
	case response.StatusCode != http.StatusOK:
		reason, _ := io.ReadAll(response.Body)
		err = fmt.Errorf("%s: %s: %s", route, response.Status, reason)
	case isWriter:
		_, err = io.Copy(w, response.Body)
	case out == nil:
		_, err = io.Copy(io.Discard, response.Body)
	default:
		err = json.NewDecoder(response.Body).Decode(out)
	}
	v.check(err)
	return time.Since(started).Seconds()
}

// call makes a call that does not count.
func (v *visitor) call(route string, in, out any) float64 {
	body, err := json.Marshal(in)
	v.check(err)
	return v.send(http.MethodPost, route, body, out)
}

// tell times a call once.
func (v *visitor) tell(route string, in, out any) {
	v.note(route, cost{seconds: v.call(route, in, out)})
}

// ask times a call that changes nothing, as the median of three.
func (v *visitor) ask(route string, in any) {
	v.note(route, cost{seconds: median([]float64{v.call(route, in, nil), v.call(route, in, nil), v.call(route, in, nil)})})
}

// get times a download.
func (v *visitor) get(route string, out io.Writer) {
	v.note(route, cost{seconds: v.send(http.MethodGet, route, nil, out)})
}

// upload times the sending of a file.
func (v *visitor) upload(route, path string) {
	file, err := os.ReadFile(path)
	v.check(err)
	v.note(route, cost{seconds: v.send(http.MethodPost, route, file, nil)})
}
