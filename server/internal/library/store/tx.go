package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"

	"egolens/server/internal/library/fault"
	"egolens/shared/diary"
)

// ErrNoRow is what a query for one row returns when there is none.
var ErrNoRow = fault.NotFound.Errorf("that is not in your Library, or no longer; reload the page")

// Tx is a transaction. Once a statement has failed, so does every later one:
// SQLite may have rolled back, and would then commit each of them by itself.
type Tx struct {
	// The driver gets no context, since with one it starts a goroutine for every
	// row. This one is checked between statements.
	ctx    context.Context
	tx     *sql.Tx
	failed *error
}

func run(ctx context.Context, tx *sql.Tx, do func(Tx) error) error {
	var failed error
	err := do(Tx{ctx, tx, &failed})
	return cmp.Or(failed, err)
}

// note returns the transaction's first failure, which may be this one.
func (t Tx) note(err error) error {
	*t.failed = cmp.Or(*t.failed, err)
	return *t.failed
}

// exec runs a statement.
func (t Tx) exec(query string, args ...any) error {
	if err := t.note(t.ctx.Err()); err != nil {
		return err
	}
	_, err := t.tx.Exec(query, args...)
	return t.note(err)
}

// each scans every row of a query into fields, and calls do after each.
func (t Tx) each(fields []any, do func() error, query string, args ...any) error {
	if err := t.note(t.ctx.Err()); err != nil {
		return err
	}
	rows, err := t.tx.Query(query, args...)
	if err != nil {
		return t.note(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		if err := do(); err != nil {
			return err
		}
	}
	return t.note(rows.Err())
}

// queryAll returns the rows of a query, and never nil. Fields lists where in a T
// the columns go.
func queryAll[T any](t Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var row T
	rows := []T{}
	err := t.each(fields(&row), func() error {
		rows = append(rows, row)
		return nil
	}, query, args...)
	return rows, err
}

// queryOne is queryAll for a single row. It returns ErrNoRow if there is none.
func queryOne[T any](t Tx, fields func(*T) []any, query string, args ...any) (row T, err error) {
	rows, err := queryAll(t, fields, query, args...)
	switch {
	case err != nil:
		return row, err
	case len(rows) == 0:
		return row, ErrNoRow
	}
	return rows[0], nil
}

// queryColumn is queryAll for a query of one column.
func queryColumn[T any](t Tx, query string, args ...any) ([]T, error) {
	return queryAll(t, whole[T], query, args...)
}

// queryValue is queryOne for a query of one column.
func queryValue[T any](t Tx, query string, args ...any) (T, error) {
	return queryOne(t, whole[T], query, args...)
}

func whole[T any](value *T) []any { return []any{value} }

func pieceFields[T comparable](p *diary.Piece[T]) []any { return []any{&p.Start, &p.End, &p.Value} }

// jsonList makes one argument of many values, for `IN (SELECT value FROM json_each(?))`.
func jsonList[T int64 | string](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...))
	return string(text)
}
