//go:build js && wasm

// Package indexeddb keeps records of bytes, under text keys, in the browser.
//
// go-indexeddb reports success when a context is cancelled, so no call here
// takes one. It also leaves listeners behind unless its context ends, so each
// call cancels its own afterwards.
package indexeddb

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall/js"

	"github.com/hack-pad/go-indexeddb/idb"
)

// version is that of the database's layout: one object store. The records
// carry versions of their own.
const version = 1

const storeName = "records"

var errQuota = idb.NewDOMException("QuotaExceededError")

// DB is a database. It is safe for concurrent use.
type DB struct {
	name string

	mu sync.Mutex
	db *idb.Database
}

// Open opens a database, and makes it if there is none.
func Open(name string) (*DB, error) {
	db, err := connect(name)
	if err != nil {
		return nil, explain(err)
	}
	return &DB{name: name, db: db}, nil
}

func connect(name string) (*idb.Database, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	factory, err := idb.WrapFactory(js.Global().Get("indexedDB"))
	if err != nil {
		return nil, err
	}
	request, err := factory.Open(ctx, name, version, func(db *idb.Database, _, _ uint) error {
		_, err := db.CreateObjectStore(storeName, idb.ObjectStoreOptions{})
		return err
	})
	if err != nil {
		return nil, err
	}
	return request.Await(ctx)
}

// connection returns the open connection. If that is lost, the one that has failed, it opens another.
func (d *DB) connection(lost *idb.Database) (*idb.Database, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.db == lost {
		db, err := connect(d.name)
		if err != nil {
			return nil, err
		}
		_ = lost.Close() // it may have closed already
		d.db = db
	}
	return d.db, nil
}

// work is what one transaction does. That ends as soon as work waits for anything but its own requests.
type work func(context.Context, *idb.Transaction, *idb.ObjectStore) error

// transact runs work in a transaction. iOS drops the connections of a tab in the
// background, and says so in several ways, so any failure but a full disk gets a
// second try on a new connection.
func (d *DB) transact(mode idb.TransactionMode, work work) (err error) {
	var db *idb.Database
	for range 2 {
		if db, err = d.connection(db); err != nil {
			break
		}
		if err = try(db, mode, work); err == nil {
			return nil
		}
		if errors.Is(err, errQuota) {
			break
		}
	}
	return explain(err)
}

func try(db *idb.Database, mode idb.TransactionMode, work work) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	transaction, err := db.Transaction(mode, storeName)
	if err != nil {
		return err
	}
	store, err := transaction.ObjectStore(storeName)
	if err != nil {
		return err
	}
	if err := work(ctx, transaction, store); err != nil {
		_ = transaction.Abort() // fails only if it has ended already
		return err
	}
	return nil
}

// Read returns a record, or nil if there is none.
func (d *DB) Read(key string) (record []byte, err error) {
	err = d.transact(idb.TransactionReadOnly, func(ctx context.Context, _ *idb.Transaction, store *idb.ObjectStore) error {
		request, err := store.Get(js.ValueOf(key))
		if err != nil {
			return err
		}
		array, err := request.Await(ctx)
		if err == nil && !array.IsUndefined() {
			record = make([]byte, array.Length())
			js.CopyBytesToGo(record, array)
		}
		return err
	})
	return record, err
}

// Keys returns every key.
func (d *DB) Keys() (keys []string, err error) {
	err = d.transact(idb.TransactionReadOnly, func(ctx context.Context, _ *idb.Transaction, store *idb.ObjectStore) error {
		request, err := store.GetAllKeys()
		if err != nil {
			return err
		}
		values, err := request.Await(ctx)
		for _, value := range values {
			keys = append(keys, value.String())
		}
		return err
	})
	return keys, err
}

// Write stores all the records or none. A nil record deletes its key.
func (d *DB) Write(records map[string][]byte) error {
	return d.transact(idb.TransactionReadWrite, func(ctx context.Context, transaction *idb.Transaction, store *idb.ObjectStore) error {
		for key, record := range records {
			if err := put(store, js.ValueOf(key), record); err != nil {
				return err
			}
		}
		// A full quota shows only here, as the transaction's abort.
		return transaction.Await(ctx)
	})
}

func put(store *idb.ObjectStore, key js.Value, record []byte) error {
	if record == nil {
		_, err := store.Delete(key)
		return err
	}
	array := js.Global().Get("Uint8Array").New(len(record))
	js.CopyBytesToJS(array, record)
	_, err := store.PutKey(key, array)
	return err
}

func explain(err error) error {
	switch {
	case errors.Is(err, errQuota):
		return errors.New("this browser's storage is full; export the project, then erase pictures, delete a project or free some disk space")
	case errors.Is(err, idb.NewDOMException("VersionError")):
		return errors.New("a newer egolens stored this browser's projects; run that version to open them")
	}
	return fmt.Errorf("this browser's storage failed (%w); export the project, allow this site to store data, and reload", err)
}
