package disk

import (
	"golang.org/x/sys/unix"

	"egolens/server/internal/library/fault"
)

// Reserve is the bytes that footage may not take, so that labels can still be saved.
const Reserve = 256 << 20

// Room reports whether the disk can take this many more bytes.
func (f Folder) Room(size int64) error {
	var disk unix.Statfs_t
	if err := unix.Statfs(string(f), &disk); err != nil {
		return err
	}
	free, needed := float64(disk.Bavail)*float64(disk.Bsize), float64(size)+Reserve
	if needed > free {
		return fault.Full.Errorf("this needs %.1f GB, with the room that is kept for labels, and the disk has %.1f GB free; free some space and try again", needed/1e9, free/1e9)
	}
	return nil
}
