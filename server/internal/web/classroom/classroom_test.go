package classroom_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/network/inference"
	"egolens/server/internal/web"
	"egolens/server/internal/web/classroom"
	"egolens/server/internal/web/lan"
	"egolens/shared/feature"
	"egolens/shared/room"
	"egolens/shared/wire"
)

var (
	quiet    = slog.New(slog.DiscardHandler)
	roomSpec = feature.Spec{Backbone: "mobilenetv3", Layer: feature.MMSP, Streams: feature.Appearance}
)

// school is one site, which the teacher reaches locally and pupils over TLS, with a room whose host echoes each call.
type school struct {
	*testing.T
	local, secure *httptest.Server
	key           room.Key
	host          *websocket.Conn
	writing       sync.Mutex
	opened        chan room.Envelope
}

func newSchool(t *testing.T) *school {
	shared := extract.Share(extract.NewLocal(inference.Options{Device: "cpu"}, quiet))
	site := web.New(quiet, nil)
	site.MountExtractor(shared, site.Admitted)
	site.MountStudio(shared)
	classroom.Mount(site, nil)
	s := &school{T: t, local: httptest.NewServer(site), secure: httptest.NewTLSServer(site), key: room.NewKey(), opened: make(chan room.Envelope, 8)}
	var err error
	s.host, _, err = websocket.DefaultDialer.Dial(socketURL(s.local, "/api/rooms"), nil) //nolint:bodyclose // gorilla has closed it
	require.NoError(t, err)
	t.Cleanup(func() {
		s.host.Close()
		s.local.Close()
		s.secure.Close()
		require.NoError(t, shared.Close())
	})
	go s.echo()
	<-s.opened
	s.setDoor(room.Door{})
	return s
}

func socketURL(server *httptest.Server, path string) string {
	return "ws" + strings.TrimPrefix(server.URL, "http") + path
}

func (s *school) send(envelope room.Envelope, data []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.host.WriteMessage(websocket.BinaryMessage, room.Pack(envelope, data))
}

func (s *school) echo() {
	for _, message, err := s.host.ReadMessage(); err == nil; _, message, err = s.host.ReadMessage() {
		if envelope, call, _ := room.Unpack[room.Envelope](message); envelope.Call == 0 {
			s.opened <- envelope
		} else {
			_ = s.send(room.Envelope{Call: envelope.Call}, call)
		}
	}
}

func (s *school) setDoor(door room.Door) {
	require.NoError(s, s.send(room.Envelope{Key: s.key, Door: &door}, nil))
	require.Empty(s, (<-s.opened).Refusal)
}

func (s *school) admit(pupils ...*pupil) {
	door := room.Door{Spec: roomSpec}
	for _, p := range pupils {
		door.Guests = append(door.Guests, p.key.Guest())
	}
	s.setDoor(door)
}

type pupil struct {
	school *school
	key    room.Key
	client http.Client
}

func (s *school) pupil() *pupil {
	jar, err := cookiejar.New(nil)
	require.NoError(s, err)
	return &pupil{s, room.NewKey(), http.Client{Transport: s.secure.Client().Transport, Jar: jar}}
}

func (p *pupil) request(method, path string, body io.Reader) (status int, text string) {
	request, err := http.NewRequestWithContext(p.school.Context(), method, p.school.secure.URL+path, body)
	require.NoError(p.school, err)
	request.Header.Set("Egolens-Guest", string(p.key))
	response, err := p.client.Do(request)
	require.NoError(p.school, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(p.school, err)
	return response.StatusCode, string(answer)
}

func (p *pupil) call(code room.Code, text string) (status int, answer string) {
	return p.request(http.MethodPost, "/api/rooms/"+string(code), strings.NewReader(text))
}

func (p *pupil) status(code room.Code) int {
	status, _ := p.call(code, "hello")
	return status
}

// extractor connects, and returns nil if that is refused.
func (p *pupil) extractor() *websocket.Conn {
	dialer := websocket.Dialer{Jar: p.client.Jar, TLSClientConfig: p.client.Transport.(*http.Transport).TLSClientConfig}
	conn, _, err := dialer.Dial(socketURL(p.school.secure, "/api/extract"), nil) //nolint:bodyclose // gorilla has closed it
	if err != nil {
		require.ErrorIs(p.school, err, websocket.ErrBadHandshake)
		return nil
	}
	p.school.Cleanup(func() { conn.Close() })
	_, _, err = conn.ReadMessage()
	require.NoError(p.school, err)
	return conn
}

func requireCut(t *testing.T, conn *websocket.Conn) {
	_, _, err := conn.ReadMessage()
	require.True(t, websocket.IsCloseError(err, websocket.CloseAbnormalClosure), err)
}

func TestExtractionEndsWithRemovalAndWithTheRoom(t *testing.T) {
	s := newSchool(t)
	code, ann, ben := s.key.Code(), s.pupil(), s.pupil()
	require.Equal(t, http.StatusOK, ann.status(code))
	require.Nil(t, ann.extractor(), "the code alone is not enough")

	s.admit(ann, ben)
	require.Equal(t, []int{http.StatusOK, http.StatusOK}, []int{ann.status(code), ben.status(code)})
	anns, bens := ann.extractor(), ben.extractor()
	s.admit(ben)
	requireCut(t, anns)
	require.Nil(t, ann.extractor())

	// A pupil has two connections at most.
	second, third := ben.extractor(), ben.extractor()
	requireCut(t, bens)

	s.setDoor(room.Door{Closed: true})
	requireCut(t, second)
	requireCut(t, third)
	require.Nil(t, ben.extractor())
	require.Equal(t, http.StatusGone, ben.status(code))
}

func TestAPupilHasNothingButExtraction(t *testing.T) {
	s := newSchool(t)
	ann := s.pupil()
	// The cookie goes to every route, as it would from a pupil who tried.
	address, err := url.Parse(s.secure.URL)
	require.NoError(t, err)
	ann.client.Jar.SetCookies(address, []*http.Cookie{{Name: "egolens-guest", Value: string(ann.key), Path: "/"}})
	s.admit(ann)
	require.NotNil(t, ann.extractor())
	for _, route := range []string{
		"GET /api/rooms", "GET /api/classroom", "POST /api/checks", "POST /api/convert", "GET /api/backbones/vgg16/speed", "GET /metrics",
	} {
		method, path, _ := strings.Cut(route, " ")
		status, _ := ann.request(method, path, nil)
		require.Equal(t, http.StatusUnauthorized, status, route)
	}

	// A call that is a host's message is only passed on, and closes nothing.
	closing := string(room.Pack(room.Envelope{Key: s.key, Door: &room.Door{Closed: true}}, nil))
	_, answer := ann.call(s.key.Code(), closing)
	require.Equal(t, closing, answer)
	require.Equal(t, http.StatusOK, ann.status(s.key.Code()))
}

func TestAPupilHasNoNetworkButTheRooms(t *testing.T) {
	s := newSchool(t)
	ann := s.pupil()
	s.admit(ann)
	require.Equal(t, http.StatusOK, ann.status(s.key.Code()))
	conn := ann.extractor()
	var frame bytes.Buffer
	require.NoError(t, jpeg.Encode(&frame, image.NewGray(image.Rect(0, 0, 448, 448)), nil))
	ask := func(spec feature.Spec) wire.Message {
		require.NoError(t, conn.WriteMessage(websocket.BinaryMessage, wire.Encode(&wire.Request{ID: 1, Spec: spec, First: frame.Bytes()})))
		for {
			_, data, err := conn.ReadMessage()
			require.NoError(t, err)
			message, err := wire.Decode(data)
			require.NoError(t, err)
			if _, isStatus := message.(*wire.Status); !isStatus {
				return message
			}
		}
	}
	for _, spec := range []feature.Spec{
		{Backbone: "vgg16", Layer: feature.MMSP, Streams: feature.Appearance},
		{Backbone: "mobilenetv3", Layer: feature.Pool5, Streams: feature.Appearance},
	} {
		require.Equal(t, &wire.Failure{ID: 1, Reason: "this room does not use " + spec.String() + "; reload the page"}, ask(spec))
	}
	require.IsType(t, new(wire.Result), ask(roomSpec))
}

func TestAFloodOfGuessesLocksNoOneOut(t *testing.T) {
	s := newSchool(t)
	guesser := s.pupil()
	require.Equal(t, http.StatusBadRequest, guesser.status("HELLO"))
	wrong := 0
	for ; guesser.status(room.NewKey().Code()) == http.StatusNotFound; wrong++ {
		require.Less(t, wrong, 1000)
	}
	require.GreaterOrEqual(t, wrong, classroom.WrongCodes)

	for range 30 {
		require.Contains(t, []int{http.StatusTooManyRequests, http.StatusNotFound}, guesser.status(room.NewKey().Code()))
		require.Equal(t, http.StatusOK, s.pupil().status(s.key.Code()))
	}
}

func TestAnOversizedCallIsRefused(t *testing.T) {
	s := newSchool(t)
	code, ann := s.key.Code(), s.pupil()
	send := func(size int) int {
		status, _ := ann.call(code, strings.Repeat("x", size))
		return status
	}
	require.Equal(t, http.StatusRequestEntityTooLarge, send(room.MaxKnock+1))
	s.admit(ann)
	require.Equal(t, http.StatusOK, send(2*room.PartLen))
	// Without a stated length, the call is read only up to the limit.
	status, _ := ann.request(http.MethodPost, "/api/rooms/"+string(code), io.MultiReader(bytes.NewReader(make([]byte, room.MaxCall+1))))
	require.Equal(t, http.StatusRequestEntityTooLarge, status)
	require.Equal(t, http.StatusOK, ann.status(code))
}

func TestTheDoorstepOnlyLeadsOn(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	port, err := lan.Open(listener, lan.Options{Authority: filepath.Join(t.TempDir(), "authority.pem")})
	require.NoError(t, err)
	defer port.Plain.Close()
	site := web.New(quiet, nil)
	class := classroom.Mount(site, port)
	doorstep := class.Doorstep(fstest.MapFS{
		"index.html": {Data: []byte("studio")}, "library.html": {Data: []byte("library")}, "doorstep.html": {Data: []byte("doorstep")},
	})
	ask := func(site *web.Site, method, path string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequestWithContext(t.Context(), method, "http://127.0.0.1"+path, nil), httptest.NewRecorder()
		request.RemoteAddr = "127.0.0.1:50000"
		site.ServeHTTP(response, request)
		return response
	}

	for _, path := range []string{"/", "/join", "/library.html", "/api/classroom", "/api/extract"} {
		require.Equal(t, "doorstep", ask(doorstep, http.MethodGet, path).Body.String(), path)
	}
	require.NotEqual(t, http.StatusOK, ask(doorstep, http.MethodPost, "/api/rooms/KQX-MBTZ-RDF").Code)
	require.Equal(t, port.Authority, ask(doorstep, http.MethodGet, "/egolens.crt").Body.Bytes())
	require.Equal(t, []classroom.Address{{URL: "http://" + listener.Addr().String() + "/"}}, class.Network().Addresses)

	var check struct{ ID, Step string }
	require.NoError(t, json.Unmarshal(ask(site, http.MethodPost, "/api/checks").Body.Bytes(), &check))
	require.Equal(t, http.StatusNoContent, ask(doorstep, http.MethodPost, "/api/checks/"+check.ID+"/certificate").Code)
	require.Equal(t, http.StatusNotFound, ask(doorstep, http.MethodPost, "/api/checks/"+check.ID+"/anything").Code)
	require.NoError(t, json.Unmarshal(ask(site, http.MethodGet, "/api/checks/"+check.ID).Body.Bytes(), &check))
	require.Equal(t, "certificate", check.Step)
}
