package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
)

func open(t *testing.T) (db *DB, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "what? 100% #1.db")
	db, err := Open(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	require.NoError(t, db.Exec(t.Context(), `INSERT INTO trash VALUES ('first')`))
	return db, path
}

func rows(tx Tx) ([]string, error) { return Column[string](tx, `SELECT path FROM trash`) }

func TestFullDiskKeepsNoPartOfAWrite(t *testing.T) {
	db, _ := open(t)
	err := db.Write(t.Context(), func(tx Tx) error {
		pages, err := Value[int](tx, `PRAGMA page_count`)
		require.NoError(t, err)
		_, err = Value[int](tx, fmt.Sprint(`PRAGMA max_page_count = `, pages))
		require.NoError(t, err)
		require.NoError(t, tx.Exec(`INSERT INTO trash VALUES ('second')`))
		return tx.Exec(`INSERT INTO trash VALUES (hex(zeroblob(100000)))`)
	})
	require.ErrorIs(t, err, fault.Full)
	kept, err := View(t.Context(), db, rows)
	require.NoError(t, err)
	require.Equal(t, []string{"first"}, kept)
}

func TestScrubWaitsForAReaderWhileWritersGoOn(t *testing.T) {
	db, path := open(t)
	scrubbed := make(chan error, 1)
	require.NoError(t, db.Read(t.Context(), func(tx Tx) error {
		_, err := rows(tx)
		require.NoError(t, db.Exec(t.Context(), `DELETE FROM trash`))
		brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		require.Error(t, db.Scrub(brief))
		go func() { scrubbed <- db.Scrub(t.Context()) }()
		require.NoError(t, db.Exec(t.Context(), `INSERT INTO trash VALUES ('second')`))
		return err
	}))
	require.NoError(t, <-scrubbed)
	log, err := os.ReadFile(path + "-wal")
	require.NoError(t, err)
	require.Empty(t, log)
}
