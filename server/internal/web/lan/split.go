package lan

import (
	"bufio"
	"crypto/tls"
	"errors"
	"net"
	"sync"
	"time"
)

// greeting is how long a client may take to send its first byte.
const greeting = 10 * time.Second

// split sorts a listener's connections into those that speak TLS and the rest.
// Closing either of the listeners that it returns closes all three.
func split(listener net.Listener, config *tls.Config) (secure, plain net.Listener) {
	closed := make(chan struct{})
	closeAll := sync.OnceValue(func() error { close(closed); return listener.Close() })
	encrypted := &branch{listener.Addr(), make(chan net.Conn), closed, closeAll}
	others := &branch{listener.Addr(), make(chan net.Conn), closed, closeAll}

	sort := func(conn net.Conn) {
		const handshakeRecord = 22
		peeked := peekedConn{conn, bufio.NewReaderSize(conn, 16)}
		switch first, err := peeked.first(); {
		case err != nil:
			conn.Close()
		case first == handshakeRecord:
			encrypted.offer(tls.Server(peeked, config))
		default:
			others.offer(peeked)
		}
	}
	go func() {
		for {
			switch conn, err := listener.Accept(); {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil:
				time.Sleep(100 * time.Millisecond) // such as too many open files, which passes
			default:
				go sort(conn)
			}
		}
	}()
	return encrypted, others
}

// branch is a listener for some of another's connections.
type branch struct {
	address net.Addr
	conns   chan net.Conn
	closed  <-chan struct{}
	close   func() error
}

func (b *branch) offer(conn net.Conn) {
	select {
	case b.conns <- conn:
	case <-b.closed:
		conn.Close()
	}
}

func (b *branch) Accept() (net.Conn, error) {
	select {
	case conn := <-b.conns:
		return conn, nil
	case <-b.closed:
		return nil, net.ErrClosed
	}
}

func (b *branch) Addr() net.Addr { return b.address }
func (b *branch) Close() error   { return b.close() }

// peekedConn is a connection whose first byte can be seen and then read.
type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) first() (byte, error) {
	if err := c.SetReadDeadline(time.Now().Add(greeting)); err != nil {
		return 0, err
	}
	first, err := c.reader.Peek(1)
	if err != nil {
		return 0, err
	}
	return first[0], c.SetReadDeadline(time.Time{})
}

func (c peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }
