package atomicfile

import "golang.org/x/sys/unix"

// unnamed opens a folder as a new file in it, which has no name and can be given one.
const unnamed = unix.O_TMPFILE
