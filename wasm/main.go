//go:build js && wasm

// The Studio's engine, which runs in a Web Worker.
package main

func main() {}
