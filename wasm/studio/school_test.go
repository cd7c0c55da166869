package studio

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/room"
	"egolens/shared/room/relay"
	"egolens/wasm/classroom"
)

// fakeWiFi joins tabs to the real relay.
type fakeWiFi struct {
	guard  sync.Mutex
	relay  *relay.Relay // nil while the server is down
	hosts  []room.Conn
	speeds map[string]float64
	lag    time.Duration // of each call
	// loses is asked about each answer.
	loses   func() bool
	traffic [][]byte // every call and answer
	shown   int
}

func (w *fakeWiFi) with(f func()) {
	w.guard.Lock()
	defer w.guard.Unlock()
	f()
}

// restart replaces the server with one that knows nothing, or with none.
func (w *fakeWiFi) restart(next *relay.Relay) {
	w.with(func() {
		for _, conn := range w.hosts {
			conn.Close()
		}
		w.relay, w.hosts = next, nil
	})
}

func (w *fakeWiFi) DialRelay() room.Conn {
	up, down, closed := make(chan []byte, 1000), make(chan []byte, 1000), make(chan struct{})
	closeBoth := sync.OnceFunc(func() { close(closed) })
	w.with(func() {
		if w.relay == nil {
			closeBoth()
			return
		}
		server := pipe{up, down, closed, closeBoth}
		w.hosts = append(w.hosts, server)
		go w.relay.Serve(server)
	})
	return pipe{down, up, closed, closeBoth}
}

func (w *fakeWiFi) CallRoom(ctx context.Context, code room.Code, key room.Key, call []byte) ([]byte, error) {
	var server *relay.Relay
	var lag time.Duration
	if w.with(func() { server, lag = w.relay, w.lag }); server == nil {
		return nil, errors.New("the server is down")
	}
	time.Sleep(lag)
	var answer bytes.Buffer
	err := server.Call(ctx, code, key.Guest(), bytes.NewReader(call), &answer)
	w.with(func() {
		if w.traffic = append(w.traffic, call, answer.Bytes()); w.loses != nil && w.loses() {
			err = errors.New("the answer was lost")
		}
	})
	return answer.Bytes(), err
}

func (w *fakeWiFi) Speed(_ context.Context, backbone string) (speed float64, err error) {
	if w.with(func() { speed = w.speeds[backbone] }); speed == 0 {
		err = errors.New("cannot download " + backbone)
	}
	return speed, err
}

func (w *fakeWiFi) ShowFrame(context.Context, []byte, float64) error {
	w.with(func() { w.shown++ })
	return nil
}

type pipe struct {
	in, out chan []byte
	closed  chan struct{}
	close   func()
}

func (p pipe) Send(message []byte) { p.out <- message }
func (p pipe) Close()              { p.close() }

func (p pipe) Receive() ([]byte, error) {
	select {
	case message := <-p.in:
		return message, nil
	case <-p.closed:
		return nil, io.EOF
	}
}

// school is a teacher's tab, and as many more as a test opens.
type school struct {
	*tab
	wifi *fakeWiFi
	tabs []*tab
}

func inSchool(t *testing.T, test func(s *school)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := &school{tab: &tab{T: t}, wifi: &fakeWiFi{relay: relay.New(), speeds: map[string]float64{"vgg16": 13, "mobilenetv3": 90}}}
		defer func() {
			for _, tab := range s.tabs {
				tab.studio.Close()
			}
		}()
		s.tab = s.device()
		test(s)
	})
}

func (s *school) device() *tab {
	t := &tab{
		T:         s.T,
		browser:   &fakeBrowser{fakeWiFi: s.wifi, scene: "room", events: map[string][][]byte{}},
		extractor: &fakeExtractor{takes: 50 * time.Millisecond},
		db:        &fakeDB{records: map[string][]byte{}},
	}
	t.open()
	s.tabs = append(s.tabs, t)
	return t
}

// begin opens a room for waving and clapping.
func (s *school) begin(pupils int) {
	s.do("addActivity", args{"name": "wave"})
	s.do("addActivity", args{"name": "clap"})
	s.do("openRoom", args{"pupils": pupils})
	require.True(s, s.room().Online)
}

func (s *school) room() *classroom.RoomState { return s.state().Room }

func (s *school) pupil(name string) classroom.PupilState {
	s.Helper()
	pupils := s.room().Pupils
	i := slices.IndexFunc(pupils, func(p classroom.PupilState) bool { return p.Name == name })
	require.GreaterOrEqual(s, i, 0, name)
	return pupils[i]
}

func (s *school) knock(name string) args { return args{"code": s.room().Code, "name": name} }

// join has a pupil join, and record two seconds of each of these.
func (s *school) join(name string, activities ...string) *tab {
	s.Helper()
	t := s.device()
	t.do("joinRoom", s.knock(name))
	t.perform(2, activities...)
	return t
}

// settle waits for what is on its way.
func (s *school) settle() { s.wait(6) }

func (s *school) extracts(t *tab) (may bool) {
	s.wifi.with(func() { may = s.wifi.relay.MayExtract(t.studio.session.member.Key.Guest()) })
	return may
}

func (s *school) mayUse(t *tab, backbone string) (may bool) {
	spec := t.studio.session.Project().Recipe.Switch(backbone).Spec
	s.wifi.with(func() { may = s.wifi.relay.MayUse(t.studio.session.member.Key.Guest(), spec) })
	return may
}

func (t *tab) perform(seconds float64, activities ...string) {
	t.do("setSource", args{"kind": "camera"})
	for _, activity := range activities {
		t.film(activity)
		t.do("record", args{"activities": []string{t.activity(activity)}, "seconds": seconds, "countdown": 0.4})
	}
	t.catchUp()
	t.do("setSource", args{"kind": ""})
}

func (t *tab) member() *classroom.MemberState { return t.state().Member }

// received counts the takes that the pupil's page shows as with the teacher.
func (t *tab) received() (n int) {
	for _, take := range t.takes() {
		if t.member().Handed[take.ID] == classroom.Received {
			n++
		}
	}
	return n
}

// holds reports whether anything in the browser's database has this text.
func (t *tab) holds(text string) bool { return t.holdsIn("", text) }

// holdsIn is holds for the records whose keys have some part, such as a project's ID.
func (t *tab) holdsIn(part, text string) bool {
	for key, record := range t.stored(part) {
		if bytes.Contains(record, []byte(text)) || strings.Contains(key, text) {
			return true
		}
	}
	return false
}
