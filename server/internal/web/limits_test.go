package web_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/web"
	"egolens/shared/wire"
)

func TestOneConnectionTooManyIsRefusedAndTheRestGoOn(t *testing.T) {
	server := serve(t)
	first := dial(t, server)
	for range web.MaxConnections - 1 {
		dial(t, server)
	}
	_, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http")+"/api/extract", nil)
	require.Error(t, err)
	defer response.Body.Close()
	reason, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
	require.Contains(t, string(reason), fmt.Sprintf("already serves %d connections", web.MaxConnections))
	require.Len(t, first.result(&wire.Request{ID: 1, Spec: spec, First: frame(t, 0)}).Vector, spec.Len())
}
