package store

import "time"

// PasswordHash returns the hash of an account's password. It is empty if the account has none, or is gone.
func PasswordHash(tx Tx, account int64) ([]byte, error) {
	return queryValue[[]byte](tx, `SELECT coalesce((SELECT password FROM accounts WHERE id = ?), '')`, account)
}

// SetPassword stores the hash of an account's password, and deletes the account's sign-in links.
func SetPassword(tx Tx, account int64, hash []byte) error {
	return tx.exec(`DELETE FROM links WHERE account_id = ?; UPDATE owners SET password = ? WHERE id = ?`, account, string(hash), account)
}

// AddLink stores the hash of a sign-in link into an account, or with 0 of an
// invitation. It also deletes the links that have expired by now.
func AddLink(tx Tx, hash string, account int64, now, expiry time.Time) error {
	return tx.exec(`DELETE FROM links WHERE expiry <= ?; INSERT INTO links (hash, account_id, expiry) VALUES (?, nullif(?, 0), ?)`,
		now.UnixMilli(), hash, account, expiry.UnixMilli())
}

// BindLink makes an invitation into a link to an account.
func BindLink(tx Tx, hash string, account int64) error {
	return tx.exec(`UPDATE links SET account_id = ? WHERE hash = ?`, account, hash)
}

// LinkedAccount returns the account that a link opens, or the zero Account for
// an invitation. It returns ErrNoRow if the link is unknown or has expired by now.
func LinkedAccount(tx Tx, hash string, now time.Time) (Account, error) {
	id, err := queryValue[int64](tx, `SELECT coalesce(account_id, 0) FROM links WHERE hash = ? AND expiry > ?`, hash, now.UnixMilli())
	if err != nil || id == 0 {
		return Account{}, err
	}
	return FindAccount(tx, id)
}
