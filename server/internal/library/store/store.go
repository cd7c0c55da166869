// Package store is the Library's SQLite database: its schema, its transactions
// and every query. No other package can run SQL, because a Tx exports no way to.
// It checks no access: package library does that first.
package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/mattn/go-sqlite3"

	"egolens/server/internal/library/fault"
)

const (
	// A commit is on the disk before it returns, and what is deleted is
	// overwritten.
	settings = "_journal_mode=WAL&_synchronous=FULL&_secure_delete=on&_foreign_keys=on&_stmt_cache_size=64"
	// Most connections wait up to a minute for another process's write. The one that
	// Scrub uses gives up quickly, because writers are held up while it waits.
	longWait  = "&_busy_timeout=60000"
	shortWait = "&_busy_timeout=20"
	// Each connection has a page cache of its own.
	maxReaders = 32
)

// DB is a database that several goroutines and processes may use at once.
type DB struct {
	reads, writes, scrubs *sql.DB

	// turn makes this process's writers wait in line. SQLite alone would have them sleep and retry.
	turn    sync.Mutex
	waiting atomic.Int32
	// open is the group that the last writer left for the next to join.
	open *group
}

// Open opens the database at an absolute path, making it or migrating it as needed.
func Open(ctx context.Context, path string) (*DB, error) {
	address := url.URL{Scheme: "file", Path: path, RawQuery: settings}
	reads, readErr := sql.Open("sqlite3", address.String()+longWait)
	writes, writeErr := sql.Open("sqlite3", address.String()+longWait+"&_txlock=immediate")
	scrubs, scrubErr := sql.Open("sqlite3", address.String()+shortWait)
	if err := errors.Join(readErr, writeErr, scrubErr); err != nil {
		return nil, err
	}
	reads.SetMaxOpenConns(maxReaders)
	reads.SetMaxIdleConns(maxReaders)
	db := &DB{reads: reads, writes: writes, scrubs: scrubs}
	if err := migrate(ctx, writes); err != nil {
		return nil, errors.Join(explain(err), db.Close())
	}
	return db, nil
}

// Close closes the database.
func (db *DB) Close() error {
	return errors.Join(db.reads.Close(), db.scrubs.Close(), db.writes.Close())
}

// Read runs do on an unchanging view of the database. It never waits for a writer.
func (db *DB) Read(ctx context.Context, do func(Tx) error) error {
	tx, err := db.reads.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	return run(ctx, tx, do)
}

// Read is DB.Read for a function with a result.
func Read[T any](ctx context.Context, db *DB, do func(Tx) (T, error)) (result T, err error) {
	err = db.Read(ctx, func(tx Tx) error {
		result, err = do(tx)
		return err
	})
	return result, err
}

// Scrub empties the write-ahead log, which holds deleted rows as they were. It
// waits for the readers that can still see them, such as a backup.
func (db *DB) Scrub(ctx context.Context) error {
	for {
		var busy, pages, moved int
		err := db.scrubs.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved)
		if err != nil || busy == 0 {
			return explain(err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// ErrDamaged means that the database is lost or unreadable.
var ErrDamaged = errors.New("its database is missing or damaged; move the Library aside, then restore a backup or import its footage folder anew for each account")

func explain(err error) error {
	switch cause, _ := errors.AsType[sqlite3.Error](err); {
	case cause.Code == sqlite3.ErrFull || cause.SystemErrno == syscall.ENOSPC:
		return fault.Full.Errorf("the Library's disk is full, so this was not saved; free some space and try again")
	case cause.Code == sqlite3.ErrCorrupt || cause.Code == sqlite3.ErrNotADB:
		return ErrDamaged
	}
	return err
}
