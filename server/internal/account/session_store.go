package account

import (
	"database/sql"
	"errors"
	"time"
)

// sessionStore is an scs.Store in the Library's database.
type sessionStore struct{ db *sql.DB }

func (s sessionStore) Find(token string) (data []byte, found bool, err error) {
	err = s.db.QueryRow(`SELECT data FROM sessions WHERE token = ? AND expiry > unixepoch()`, token).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, false, nil
	}
	return data, err == nil, err
}

func (s sessionStore) Commit(token string, data []byte, expiry time.Time) error {
	_, err := s.db.Exec(`DELETE FROM sessions WHERE expiry <= unixepoch(); REPLACE INTO sessions (token, data, expiry) VALUES (?, ?, ?)`,
		token, data, expiry.Unix())
	return err
}

func (s sessionStore) Delete(token string) error {
	_, err := s.db.Exec(`DELETE FROM sessions WHERE token = ?`, token)
	return err
}
