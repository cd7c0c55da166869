//go:build !linux

package atomicfile

// unnamed has no counterpart here, so opening a folder with it fails.
const unnamed = 0
