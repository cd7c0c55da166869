package disk

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// LocksFolder holds a file for each named lock.
const LocksFolder = "locks"

// TryLock takes a named lock, unless a goroutine of any process holds it: then
// unlock is nil. A process that dies lets go of its locks.
func (f Folder) TryLock(name string) (unlock func(), err error) {
	return f.lock(name, (*flock.Flock).TryLock)
}

// Lock is TryLock that waits.
func (f Folder) Lock(ctx context.Context, name string) (unlock func(), err error) {
	return f.lock(name, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, 20*time.Millisecond) })
}

// TryLockAll is TryLock for the folder itself, and leaves no file in it.
func (f Folder) TryLockAll() (unlock func(), err error) {
	return hold(string(f), flock.New(string(f), flock.SetFlag(os.O_RDONLY)), (*flock.Flock).TryLock)
}

func (f Folder) lock(name string, take func(*flock.Flock) (bool, error)) (func(), error) {
	return hold(f.Path(LocksFolder), flock.New(f.Path(LocksFolder+"/"+name)), take)
}

// hold takes a lock that needs a folder.
func hold(folder string, lock *flock.Flock, take func(*flock.Flock) (bool, error)) (func(), error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, Explain(err)
	}
	if taken, err := take(lock); !taken {
		return nil, Explain(err)
	}
	return func() { _ = lock.Unlock() }, nil
}
