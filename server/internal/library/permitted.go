package library

import (
	"context"

	"egolens/server/internal/library/store"
)

// view runs do on a view of the database, if the user may take an action where they work.
func view[T any](ctx context.Context, u User, a action, do func(store.Tx, standing) (T, error)) (T, error) {
	return store.Read(ctx, u.lib.db, checked(u, a, do))
}

// write is view for a change.
func write[T any](ctx context.Context, u User, a action, do func(store.Tx, standing) (T, error)) (T, error) {
	return store.Write(ctx, u.lib.db, checked(u, a, do))
}

// change is write for a change without a result.
func (u User) change(ctx context.Context, a action, do func(store.Tx, standing) error) error {
	_, err := write(ctx, u, a, func(tx store.Tx, s standing) (any, error) { return nil, do(tx, s) })
	return err
}

// check is may in a transaction of its own.
func (u User) check(ctx context.Context, a action) (standing, error) {
	return view(ctx, u, a, func(_ store.Tx, s standing) (standing, error) { return s, nil })
}

func checked[T any](u User, a action, do func(store.Tx, standing) (T, error)) func(store.Tx) (T, error) {
	return func(tx store.Tx) (none T, _ error) {
		s, err := u.may(tx, a)
		if err != nil {
			return none, err
		}
		return do(tx, s)
	}
}
