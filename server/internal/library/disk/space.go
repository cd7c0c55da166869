package disk

import (
	"golang.org/x/sys/unix"

	"egolens/server/internal/library/fault"
)

// Reserve is the bytes that footage may not take, so that labels can still be saved.
const Reserve = 256 << 20

// CheckSpace returns a fault.Full unless the disk can take this many more bytes and keep Reserve free.
func (f Folder) CheckSpace(size int64) error {
	var stats unix.Statfs_t
	if err := unix.Statfs(string(f), &stats); err != nil {
		return err
	}
	free, needed := float64(stats.Bavail)*float64(stats.Bsize), float64(size)+Reserve
	if needed > free {
		return fault.Full.Errorf("this needs %.1f GB, with the room that is kept for labels, and the disk has %.1f GB free; free some space and try again", needed/1e9, free/1e9)
	}
	return nil
}
