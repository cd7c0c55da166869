package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// maxGroupAge is how long a write's commit may be put off for the writers behind it.
const maxGroupAge = 5 * time.Millisecond

// group is a set of writes that share one commit. Waiting for the disk takes far longer
// than a label does, so ten people's labels cost little more than one.
type group struct {
	tx    *sql.Tx
	began time.Time
	// err is set before done closes.
	err  error
	done chan struct{}
}

// Write runs do, and keeps all of its changes or none. When it returns they are
// on the disk. Other writers wait meanwhile, so do must be brief.
func (db *DB) Write(ctx context.Context, do func(Tx) error) error {
	g, err := db.join(ctx, do)
	if err != nil {
		return explain(err)
	}
	<-g.done
	return explain(g.err)
}

// exec writes with one statement.
func (db *DB) exec(ctx context.Context, query string, args ...any) error {
	return db.Write(ctx, func(tx Tx) error { return tx.exec(query, args...) })
}

// Write is DB.Write for a function with a result.
func Write[T any](ctx context.Context, db *DB, do func(Tx) (T, error)) (result T, err error) {
	err = db.Write(ctx, func(tx Tx) error {
		result, err = do(tx)
		return err
	})
	return result, err
}

var errPanicked = errors.New("another write failed unexpectedly; try again")

// join adds a write to the open group or a new one, and commits the group
// unless another writer is about to join it.
func (db *DB) join(ctx context.Context, do func(Tx) error) (g *group, err error) {
	db.waiting.Add(1)
	db.turn.Lock()
	defer db.turn.Unlock()
	db.waiting.Add(-1)

	first := db.open == nil
	if g, db.open = db.open, nil; first {
		g = &group{done: make(chan struct{})}
		if g.tx, err = db.writes.Begin(); err != nil {
			return nil, err
		}
		g.began = time.Now()
	}
	spoilt := errPanicked
	defer func() {
		if spoilt == nil && db.waiting.Load() > 0 && time.Since(g.began) < maxGroupAge {
			db.open = g
			return
		}
		if g.err = spoilt; spoilt == nil {
			g.err = g.tx.Commit()
		}
		_ = g.tx.Rollback()
		close(g.done)
	}()

	if first {
		spoilt = run(ctx, g.tx, do)
		return g, spoilt
	}
	if _, err := g.tx.Exec(`SAVEPOINT one`); err != nil {
		spoilt = err
		return g, err
	}
	if err = run(ctx, g.tx, do); err == nil {
		spoilt = nil
	} else if _, spoilt = g.tx.Exec(`ROLLBACK TO one`); spoilt != nil { // SQLite has rolled them all back
		spoilt = err
	}
	return g, err
}
