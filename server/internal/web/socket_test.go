package web_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/network/inference"
	"egolens/server/internal/web"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

var (
	quiet = slog.New(slog.DiscardHandler)
	spec  = feature.Spec{Backbone: "mobilenetv3", Layer: feature.MMSP, Streams: feature.Both, Flow: feature.Flow{Method: feature.Farneback}}
)

// serve starts a real extractor behind a real socket.
func serve(t *testing.T) *httptest.Server {
	shared := extract.Share(extract.NewLocal(inference.Options{Device: "cpu"}, quiet))
	site := web.New(quiet, nil)
	site.MountExtractor(shared, site.Admitted)
	site.MountStudio(shared)
	server := httptest.NewServer(site)
	t.Cleanup(func() {
		server.Close()
		require.NoError(t, shared.Close())
	})
	return server
}

type client struct {
	*testing.T
	conn *websocket.Conn
}

func dial(t *testing.T, server *httptest.Server) client {
	conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http")+"/api/extract", nil) //nolint:bodyclose // gorilla has closed it
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return client{t, conn}
}

func (c client) send(data []byte) {
	require.NoError(c, c.conn.WriteMessage(websocket.BinaryMessage, data))
}

// reply returns the next Result or Failure.
func (c client) reply() wire.Message {
	for {
		_, data, err := c.conn.ReadMessage()
		require.NoError(c, err)
		message, err := wire.Decode(data)
		require.NoError(c, err)
		if _, isStatus := message.(*wire.Status); !isStatus {
			return message
		}
	}
}

func (c client) result(request *wire.Request) *wire.Result {
	c.send(wire.Encode(request))
	reply := c.reply()
	require.IsType(c, new(wire.Result), reply, "%v", reply)
	return reply.(*wire.Result)
}

// frame is a JPEG of ripples, moved to the right.
func frame(t *testing.T, shift int) []byte {
	picture := image.NewGray(image.Rect(0, 0, 448, 448))
	for i := range picture.Pix {
		picture.Pix[i] = byte(128 + 100*math.Sin(float64(i%448-shift)/15)*math.Cos(float64(i/448)/11))
	}
	var data bytes.Buffer
	require.NoError(t, jpeg.Encode(&data, picture, &jpeg.Options{Quality: 85}))
	return data.Bytes()
}

func TestACompactReplyIsUnderAQuarterOfTheSize(t *testing.T) {
	c := dial(t, serve(t))
	request := &wire.Request{ID: 5, Spec: spec, Half: true, WantFlow: true, Gap: 0.1, First: frame(t, 0), Second: frame(t, 6)}
	usual := c.result(request)
	request.Compact = true
	compact := c.result(request)
	require.Less(t, 4*len(wire.Encode(compact)), len(wire.Encode(usual)))
	require.Greater(t, feature.Cosine(usual.Vector, compact.Vector), 0.99)
	flow, err := jpeg.DecodeConfig(bytes.NewReader(compact.Flow))
	require.NoError(t, err)
	require.Equal(t, 64, flow.Width)
}

func TestAPairGivesItsVectorAndFlow(t *testing.T) {
	c := dial(t, serve(t))
	moving := c.result(&wire.Request{ID: 5, Spec: spec, Live: true, WantFlow: true, Gap: 0.1, First: frame(t, 0), Second: frame(t, 6)})
	require.EqualValues(t, 5, moving.ID)
	require.Len(t, moving.Vector, 2*12*960)
	require.Positive(t, moving.Rate)

	// On the Middlebury wheel, motion to the right is red.
	flow, err := jpeg.Decode(bytes.NewReader(moving.Flow))
	require.NoError(t, err)
	middle := color.RGBAModel.Convert(flow.At(112, 112)).(color.RGBA)
	require.Greater(t, int(middle.R), int(max(middle.G, middle.B))+100)

	// The second still sample takes the short cut for a white flow picture.
	half := len(moving.Vector) / 2
	still := c.result(&wire.Request{ID: 6, Spec: spec, First: frame(t, 0)})
	require.InDeltaSlice(t, moving.Vector[:half], still.Vector[:half], 1e-3)
	require.NotEqual(t, moving.Vector[half:], still.Vector[half:])
	require.InDeltaSlice(t, still.Vector, c.result(&wire.Request{ID: 7, Spec: spec, First: frame(t, 0)}).Vector, 1e-3)
}

func TestABadMessageCostsOnlyItself(t *testing.T) {
	c := dial(t, serve(t))
	good := wire.Request{ID: 9, Spec: spec, Gap: 0.1, First: frame(t, 0), Second: frame(t, 2)}
	changed := func(change func(*wire.Request)) []byte {
		request := good
		change(&request)
		return wire.Encode(&request)
	}
	for _, test := range []struct {
		data   []byte
		id     uint32
		reason string
	}{
		{[]byte("hello"), 0, "reload the page"},
		{wire.Encode(&wire.Status{}), 0, "not a request"},
		{wire.Encode(&good)[:200], 9, "cut short"},
		{changed(func(r *wire.Request) { r.First = make([]byte, 20*wire.MaxMessage) }), 9, "larger than 1024 KiB"},
		{changed(func(r *wire.Request) { r.First = []byte("no JPEG") }), 9, "first frame"},
		{changed(func(r *wire.Request) { r.Raw = true }), 9, "224 x 224"},
		{changed(func(r *wire.Request) { r.Gap = math.NaN() }), 9, "above zero"},
		{changed(func(r *wire.Request) { r.Spec.Backbone = "../vgg16" }), 9, "unknown backbone"},
	} {
		c.send(test.data)
		failure, ok := c.reply().(*wire.Failure)
		require.True(t, ok, test.reason)
		require.Equal(t, test.id, failure.ID, test.reason)
		require.Contains(t, failure.Reason, test.reason)
	}
	require.Len(t, c.result(&good).Vector, spec.Len())
}

func TestRequestsBeyondTheCreditsAreNotLost(t *testing.T) {
	c := dial(t, serve(t))
	var sent, answered []uint32
	for id := range uint32(12) {
		sent = append(sent, id+1)
		c.send(wire.Encode(&wire.Request{ID: id + 1, Spec: feature.Spec{Backbone: "mobilenetv3", Layer: feature.Mean, Streams: feature.Appearance}, First: frame(t, 0)}))
	}
	for range sent {
		answered = append(answered, c.reply().(*wire.Result).ID)
	}
	require.ElementsMatch(t, sent, answered)
}

func TestAFailedDownloadIsReportedAndTriedAgain(t *testing.T) {
	asked := make(chan struct{}, 100)
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked <- struct{}{}
		w.WriteHeader(http.StatusNotFound)
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())

	c := dial(t, serve(t))
	for range 2 {
		before := len(asked)
		c.send(wire.Encode(&wire.Request{ID: 1, Spec: spec, First: frame(t, 0)}))
		require.Contains(t, c.reply().(*wire.Failure).Reason, "404")
		require.Greater(t, len(asked), before)
	}
}

func TestConvertNamesTheFileItRefuses(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	server := serve(t)
	post := func(name string, body []byte) (status int, answer string) {
		response, err := server.Client().Post(server.URL+"/api/convert?name="+url.QueryEscape(name), "", bytes.NewReader(body))
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return response.StatusCode, string(text)
	}

	status, text := post("my notes.avi", []byte("not a video"))
	require.Equal(t, http.StatusUnprocessableEntity, status)
	require.Contains(t, text, `"my notes.avi: `)

	_, text = post("photo.HEIC", frame(t, 0))
	size, err := jpeg.DecodeConfig(strings.NewReader(text))
	require.NoError(t, err)
	require.Equal(t, 448, size.Width)

	left, err := os.ReadDir(temporary)
	require.NoError(t, err)
	require.Empty(t, left)
}
