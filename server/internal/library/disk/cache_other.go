//go:build !linux

package disk

import "os"

// forget does nothing where a file cannot be dropped from the kernel's cache.
func forget(*os.File) {}
