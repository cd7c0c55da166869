package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

// dropFromCache drops a file from the kernel's cache, so that reading it tests the disk.
func dropFromCache(file *os.File) { _ = unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED) }
