//go:build !linux

package disk

import "os"

// dropFromCache does nothing where a file cannot be dropped from the kernel's cache.
func dropFromCache(*os.File) {}
