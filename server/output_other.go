//go:build !linux

package main

// unnamed has no counterpart here, so opening a folder with it fails.
const unnamed = 0
