//go:build js && wasm

// The Studio's engine, which runs in a Web Worker.
package main

import (
	"runtime/debug"

	"egolens/shared/link"
	"egolens/wasm/bridge"
	"egolens/wasm/indexeddb"
	"egolens/wasm/socket"
	"egolens/wasm/studio"
)

func main() {
	// WebAssembly never gives memory back, and most of the heap is vectors, which cost nothing to scan.
	debug.SetGCPercent(40)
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
