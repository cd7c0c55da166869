package libraryapi_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library"
	"egolens/server/internal/web/libraryapi"
	"egolens/shared/codebook"
	"egolens/shared/table"
)

func TestOversizedBodiesAreRefusedBeforeTheyAreSent(t *testing.T) {
	b := newServer(t).owner(t, "Ada")
	for path, limit := range map[string]int64{
		"/sign-in":        libraryapi.MaxSignIn,
		"/edit":           libraryapi.MaxCall,
		"/read-code-book": codebook.MaxBytes,
		"/import-labels":  table.MaxBytes,
		"/import-model":   library.MaxModelBytes,
		"/upload/1":       libraryapi.MaxFootage,
	} {
		address := b.request(t, http.MethodPost, path, nil).URL
		socket, err := net.Dial("tcp", address.Host)
		require.NoError(t, err)
		_, err = fmt.Fprintf(socket, "POST %s HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n",
			address.Path, address.Host, b.client.Jar.Cookies(address)[0], limit+1)
		require.NoError(t, err)
		response, err := http.ReadResponse(bufio.NewReader(socket), nil)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		reply{response.StatusCode, response.Header, body}.refused(t, http.StatusRequestEntityTooLarge, fmt.Sprint("the limit is ", limit))
		require.NoError(t, response.Body.Close())
		require.NoError(t, socket.Close())
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	b := newServer(t).owner(t, "Ada")
	b.post(t, "/edit", []byte("{")).refused(t, http.StatusBadRequest, "cannot be read")
	b.post(t, "/timeline", object{"date": "yesterday"}).refused(t, http.StatusBadRequest, "not a date")
	b.post(t, "/read-code-book?name=empty.txt", []byte("\n")).refused(t, http.StatusBadRequest, "empty.txt")
	b.get(t, "/thumbnails/x").refused(t, http.StatusNotFound, "no number")

	export := b.get(t, `/export?what={"format":"pdf"}`)
	export.refused(t, http.StatusBadRequest, "pdf")
	require.Empty(t, export.header.Get("Content-Disposition"))

	chunked := b.request(t, http.MethodPost, "/upload/1", []byte("x"))
	chunked.ContentLength = -1
	b.send(t, chunked).refused(t, http.StatusLengthRequired, "Content-Length")
}
