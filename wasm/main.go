//go:build js && wasm

// The Studio's engine, which runs in a Web Worker.
package main

import (
	"egolens/wasm/bridge"
	"egolens/wasm/indexeddb"
	"egolens/wasm/link"
	"egolens/wasm/socket"
	"egolens/wasm/studio"
)

func main() {
	host := bridge.Connect()
	db, err := indexeddb.Open(host.Setting("database"))
	if err != nil {
		host.Fail(err)
		return
	}
	s, err := studio.Open(host, db, func() link.Conn { return socket.Dial(host.Setting("socket")) })
	if err != nil {
		host.Fail(err)
		return
	}
	host.Serve(s.Do)
}
