// Package wsconn makes a websocket the connection of whole messages that
// packages link and room ask for.
package wsconn

import (
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// Conn is a websocket for binary messages.
type Conn struct {
	conn     *websocket.Conn
	patience time.Duration
	writing  sync.Mutex // gorilla allows one writer
}

// New returns a connection that takes messages of up to limit bytes, and has some patience with each one that it sends.
func New(conn *websocket.Conn, limit int64, patience time.Duration) *Conn {
	conn.SetReadLimit(limit)
	return &Conn{conn: conn, patience: patience}
}

// Send is safe for concurrent use. It closes the connection if it fails, which Receive then reports.
func (c *Conn) Send(message []byte) {
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.conn.SetWriteDeadline(time.Now().Add(c.patience)) != nil || c.conn.WriteMessage(websocket.BinaryMessage, message) != nil {
		c.Close()
	}
}

// Receive returns the next message.
func (c *Conn) Receive() ([]byte, error) {
	_, message, err := c.conn.ReadMessage()
	return message, err
}

// Close makes a waiting Receive fail.
func (c *Conn) Close() { c.conn.Close() }
