//go:build js && wasm

// Package socket is a browser's websocket for binary messages. It exists
// because libraries that do this bring in net/http, which adds megabytes.
package socket

import (
	"io"
	"syscall/js"
)

// Socket is a websocket. WebAssembly has one thread, so it needs no lock.
type Socket struct {
	js       js.Value
	listener js.Func
	inbox    [][]byte
	arrived  chan struct{}
	closed   chan struct{}
}

// Dial starts to connect. A failure shows in Receive.
func Dial(url string) *Socket {
	s := &Socket{
		js:      js.Global().Get("WebSocket").New(url),
		arrived: make(chan struct{}, 1),
		closed:  make(chan struct{}),
	}
	s.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.handle(args[0])
		return nil
	})
	s.js.Set("binaryType", "arraybuffer")
	s.js.Set("onmessage", s.listener)
	s.js.Set("onclose", s.listener)
	return s
}

// handle must not block, or the whole runtime would.
func (s *Socket) handle(event js.Value) {
	if event.Get("type").String() == "close" {
		s.Close()
		return
	}
	array := js.Global().Get("Uint8Array").New(event.Get("data"))
	message := make([]byte, array.Length())
	js.CopyBytesToGo(message, array)
	s.inbox = append(s.inbox, message)
	select {
	case s.arrived <- struct{}{}:
	default:
	}
}

// Receive returns the next message, or io.EOF after the last.
func (s *Socket) Receive() ([]byte, error) {
	for len(s.inbox) == 0 {
		if s.isClosed() {
			return nil, io.EOF
		}
		select {
		case <-s.arrived:
		case <-s.closed:
		}
	}
	message := s.inbox[0]
	s.inbox[0], s.inbox = nil, s.inbox[1:]
	return message, nil
}

// Send queues a message. It does nothing unless the socket is open.
func (s *Socket) Send(message []byte) {
	const open = 1
	if s.js.Get("readyState").Int() != open {
		return
	}
	array := js.Global().Get("Uint8Array").New(len(message))
	js.CopyBytesToJS(array, message)
	s.js.Call("send", array)
}

// Close ends the connection without waiting for the other side. It may be called again.
func (s *Socket) Close() {
	if s.isClosed() {
		return
	}
	close(s.closed)
	s.js.Set("onmessage", nil)
	s.js.Set("onclose", nil)
	s.listener.Release()
	s.js.Call("close")
}

func (s *Socket) isClosed() bool {
	select {
	case <-s.closed:
		return true
	default:
		return false
	}
}
