package store

import (
	"context"
	"errors"
	"time"
)

// Sessions keeps the sessions of signed-in browsers. It is an scs.Store.
type Sessions struct{ DB *DB }

// Find returns the data of a session that has not expired.
func (s Sessions) Find(token string) (data []byte, found bool, err error) {
	data, err = Read(context.Background(), s.DB, func(tx Tx) ([]byte, error) {
		return queryValue[[]byte](tx, `SELECT data FROM sessions WHERE token = ? AND expiry > unixepoch()`, token)
	})
	if errors.Is(err, ErrNoRow) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// Commit stores a session, and deletes those that have expired.
func (s Sessions) Commit(token string, data []byte, expiry time.Time) error {
	return s.DB.exec(context.Background(),
		`DELETE FROM sessions WHERE expiry <= unixepoch(); REPLACE INTO sessions (token, data, expiry) VALUES (?, ?, ?)`, token, data, expiry.Unix())
}

// Delete ends a session.
func (s Sessions) Delete(token string) error {
	return s.DB.exec(context.Background(), `DELETE FROM sessions WHERE token = ?`, token)
}
