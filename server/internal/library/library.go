// Package library keeps people's footage, labels and models on the server's disk.
//
// Footage is reached only through a User, whose methods check access
// themselves: what is neither one's own nor shared with one is fault.NotFound,
// for an administrator too. Times are Unix milliseconds.
package library

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"

	"egolens/server/internal/library/store"
)

// Library is the library in one data folder. Several processes may have it open.
type Library struct {
	db *store.DB
}

// Open opens the Library in a data folder. If there is none, it makes one with
// an unclaimed administrator's account named owner.
func Open(ctx context.Context, data string) (*Library, error) {
	folder, err := filepath.Abs(filepath.Join(data, "library"))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, filepath.Join(folder, "library.db"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	return &Library{db}, db.Write(ctx, ensureOwner)
}

// Close closes the Library. Work must have returned.
func (l *Library) Close() error { return l.db.Close() }

// DB returns the database, for the tables of passwords, sessions and sign-in links.
func (l *Library) DB() *sql.DB { return l.db.SQL() }

// User is the Library as one account may use it.
type User struct {
	lib *Library
	id  int64
}

// As returns the Library as an account may use it.
func (l *Library) As(account int64) User { return User{l, account} }
