package vault

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// TryLock takes a named lock, unless a goroutine of any process holds it: then
// unlock is nil. A process that dies lets go of its locks.
func (v Vault) TryLock(name string) (unlock func(), err error) {
	return v.lock(name, (*flock.Flock).TryLock)
}

// Lock is TryLock that waits.
func (v Vault) Lock(ctx context.Context, name string) (unlock func(), err error) {
	return v.lock(name, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, 20*time.Millisecond) })
}

func (v Vault) lock(name string, take func(*flock.Flock) (bool, error)) (func(), error) {
	if err := os.MkdirAll(v.Path("locks"), 0o700); err != nil {
		return nil, explain(err)
	}
	lock := flock.New(v.Path("locks/" + name))
	if taken, err := take(lock); !taken {
		return nil, explain(err)
	}
	return func() { _ = lock.Unlock() }, nil
}
