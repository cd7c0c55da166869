package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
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
	require.NoError(t, db.exec(t.Context(), `INSERT INTO trash VALUES ('first')`))
	return db, path
}

func rows(tx Tx) ([]string, error) { return queryColumn[string](tx, `SELECT path FROM trash`) }

func TestFullDiskKeepsNoPartOfAWrite(t *testing.T) {
	db, _ := open(t)
	err := db.Write(t.Context(), func(tx Tx) error {
		pages, err := queryValue[int](tx, `PRAGMA page_count`)
		require.NoError(t, err)
		_, err = queryValue[int](tx, fmt.Sprint(`PRAGMA max_page_count = `, pages))
		require.NoError(t, err)
		require.NoError(t, tx.exec(`INSERT INTO trash VALUES ('second')`))
		require.Error(t, tx.exec(`INSERT INTO trash VALUES (hex(zeroblob(100000)))`))
		return tx.exec(`INSERT INTO trash VALUES ('third')`)
	})
	require.ErrorIs(t, err, fault.Full)
	kept, err := Read(t.Context(), db, rows)
	require.NoError(t, err)
	require.Equal(t, []string{"first"}, kept)
}

func TestWritesThatShareACommitFailAlone(t *testing.T) {
	db, _ := open(t)
	refused := errors.New("refused")
	var writers sync.WaitGroup
	errs, seen := make([]error, 200), make([][]string, 200)
	for i := range errs {
		writers.Go(func() {
			errs[i] = db.Write(t.Context(), func(tx Tx) error {
				if err := tx.exec(`INSERT INTO trash VALUES (?)`, strconv.Itoa(i)); err != nil || i%3 > 0 {
					return err
				}
				return refused
			})
			seen[i], _ = Read(t.Context(), db, rows)
		})
	}
	writers.Wait()
	kept, err := Read(t.Context(), db, rows)
	require.NoError(t, err)
	for i, err := range errs {
		require.Equal(t, map[bool]error{true: refused}[i%3 == 0], err)
		require.Equal(t, err == nil, slices.Contains(seen[i], strconv.Itoa(i)), "committed once acknowledged")
		require.Equal(t, err == nil, slices.Contains(kept, strconv.Itoa(i)))
	}
}

func TestScrubWaitsForAReaderWhileWritersGoOn(t *testing.T) {
	db, path := open(t)
	scrubbed := make(chan error, 1)
	require.NoError(t, db.Read(t.Context(), func(tx Tx) error {
		_, err := rows(tx)
		require.NoError(t, db.exec(t.Context(), `DELETE FROM trash`))
		brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		require.Error(t, db.Scrub(brief))
		go func() { scrubbed <- db.Scrub(t.Context()) }()
		require.NoError(t, db.exec(t.Context(), `INSERT INTO trash VALUES ('second')`))
		return err
	}))
	require.NoError(t, <-scrubbed)
	log, err := os.ReadFile(path + "-wal")
	require.NoError(t, err)
	require.Empty(t, log)
}
