package vault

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
func (v Vault) TryLock(name string) (unlock func(), err error) {
	return v.lock(name, (*flock.Flock).TryLock)
}

// Lock is TryLock that waits.
func (v Vault) Lock(ctx context.Context, name string) (unlock func(), err error) {
	return v.lock(name, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, 20*time.Millisecond) })
}

// TryLockAll is TryLock for the folder itself, and leaves no file in it.
func (v Vault) TryLockAll() (unlock func(), err error) {
	return hold(string(v), flock.New(string(v), flock.SetFlag(os.O_RDONLY)), (*flock.Flock).TryLock)
}

func (v Vault) lock(name string, take func(*flock.Flock) (bool, error)) (func(), error) {
	return hold(v.Path(LocksFolder), flock.New(v.Path(LocksFolder+"/"+name)), take)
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
