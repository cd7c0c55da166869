package classroom

import (
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"egolens/shared/room"
)

// socket is a host's websocket as a room.Conn.
type socket struct {
	conn    *websocket.Conn
	writing sync.Mutex // gorilla allows one writer
}

func newSocket(conn *websocket.Conn) *socket {
	conn.SetReadLimit(room.MaxCall)
	return &socket{conn: conn}
}

// Send closes the connection if it fails, which Receive then reports.
func (s *socket) Send(message []byte) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.conn.SetWriteDeadline(time.Now().Add(room.Patience)) != nil || s.conn.WriteMessage(websocket.BinaryMessage, message) != nil {
		s.Close()
	}
}

func (s *socket) Receive() ([]byte, error) {
	_, message, err := s.conn.ReadMessage()
	return message, err
}

func (s *socket) Close() { s.conn.Close() }
