// Package ingest brings footage into the Library.
//
// An import first copies, so that the card is soon free, and then analyses. All
// of its state is in the database, and each step is safe to repeat, so any
// process can take up an import that another left.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/server/internal/library/vault"
	"egolens/shared/diary"
)

// rowsAtOnce is how many rows of the queue one transaction writes, while labels wait.
const rowsAtOnce = 1000

// Importer carries out a Library's imports.
type Importer struct {
	db    *store.DB
	files vault.Vault
	wake  chan struct{}
	// Imports take turns at each kind of heavy work, which bounds their memory.
	// Photos never wait for someone's long video.
	decoding, looking, watching *semaphore.Weighted
	// uploading has a key, a pointer to its import's ID, for each upload under way.
	uploading sync.Map
}

// New returns an importer.
func New(db *store.DB, files vault.Vault) *Importer {
	return &Importer{
		db: db, files: files, wake: make(chan struct{}, 1),
		decoding: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))), looking: semaphore.NewWeighted(1), watching: semaphore.NewWeighted(1),
	}
}

// Begin queues the files at options.Paths or, without any, awaits uploads. An
// unfinished import of the same paths is taken up, not repeated.
func (im *Importer) Begin(ctx context.Context, owner int64, options Options) (int64, error) {
	zone, err := catalog.LoadZone(options.Zone)
	if err != nil {
		return 0, err
	}
	options.Zone, options.InPlace = zone.String(), options.InPlace && len(options.Paths) > 0
	if err := options.Date.Validate(); err != nil && options.Date != "" {
		return 0, fault.Invalid.Errorf("%w", err)
	}
	found, title, err := im.list(options)
	if err == nil {
		found, err = im.ownItems(ctx, owner, found)
	}
	if err != nil {
		return 0, err
	}

	j, err := store.Update(ctx, im.db, func(tx store.Tx) (job, error) {
		id, err := store.Value[int64](tx, `UPDATE imports SET options = ?2, stage = ?3, touched = ?4, error = '',
			added = 0, known = 0, deleted = 0, mended = 0, byproducts = 0
			WHERE owner = ?1 AND stage NOT IN (?5, ?6) AND options ->> '$.paths[0]' IS NOT NULL AND options -> 'paths' = ?2 -> 'paths' RETURNING id`,
			owner, options.text(), Receiving, time.Now().UnixMilli(), Done, dismissed)
		if errors.Is(err, store.ErrNoRow) {
			id, err = im.insertJob(tx, owner, title, options, Receiving)
		}
		// What was waiting is listed again, if it is still there.
		return job{id: id, owner: owner, Options: options}, cmp.Or(err, tx.Exec(`DELETE FROM queue WHERE import = ? AND state != 'failed'`, id))
	})
	if err != nil || len(found) == 0 {
		return j.id, err
	}
	if err := writeEach(ctx, im.db, found, j.enqueue); err != nil {
		return 0, err
	}
	return j.id, im.Resume(ctx, owner, j.id)
}

// Resume says that the uploads are complete, or that a stopped import should try again.
func (im *Importer) Resume(ctx context.Context, owner, id int64) error {
	return im.change(ctx, owner, id, Copying, func(store.Tx) error { return nil })
}

// Date gives the date of one of an import's undated folders.
func (im *Importer) Date(ctx context.Context, owner, id int64, folder string, date diary.Date) error {
	if err := date.Validate(); err != nil {
		return fault.Invalid.Errorf("%w", err)
	}
	return im.change(ctx, owner, id, Copying, func(tx store.Tx) error {
		undated, err := items(tx, id, "undated")
		if err != nil {
			return err
		}
		var ids []int64
		for _, it := range undated {
			if slices.Equal([]rune(path.Dir(it.name)), []rune(folder)) { // a page gets U+FFFD for bytes that are not UTF-8
				ids = append(ids, it.id)
			}
		}
		if len(ids) == 0 {
			return store.ErrNoRow
		}
		return tx.Exec(`UPDATE queue SET state = 'waiting', date = ? WHERE id IN (SELECT value FROM json_each(?))`, date, store.List(ids))
	})
}

// Dismiss stops an import and forgets its report. What it has added stays, and is still analysed.
func (im *Importer) Dismiss(ctx context.Context, owner, id int64) error {
	return im.change(ctx, owner, id, dismissed, func(tx store.Tx) error { return tx.Exec(`DELETE FROM queue WHERE import = ?`, id) })
}

func (im *Importer) change(ctx context.Context, owner, id int64, stage Stage, do func(store.Tx) error) error {
	defer im.wakeUp()
	return im.db.Write(ctx, func(tx store.Tx) error {
		if _, err := ownJob(tx, owner, id); err != nil {
			return err
		}
		if err := do(tx); err != nil {
			return err
		}
		return tx.Exec(`UPDATE imports SET stage = ?, error = '' WHERE id = ?`, stage, id)
	})
}

func ownJob(tx store.Tx, owner, id int64) (job, error) {
	j, err := findJob(tx, id)
	if err == nil && (j.owner != owner || j.stage == dismissed) {
		return job{}, store.ErrNoRow
	}
	return j, err
}

// insertJob adds an import with a folder of its own. Where someone has put back
// an older database, the next folder may hold footage, which sweep would remove.
func (im *Importer) insertJob(tx store.Tx, owner int64, title string, options Options, stage Stage) (int64, error) {
	for {
		id, err := store.Value[int64](tx, `INSERT INTO imports (owner, title, options, stage, touched) VALUES (?, ?, ?, ?, ?) RETURNING id`,
			owner, title, options.text(), stage, time.Now().UnixMilli())
		if err != nil {
			return 0, err
		}
		if _, err := os.Lstat(im.files.Path(job{id: id, owner: owner}.folder())); err != nil {
			return id, nil //nolint:nilerr // nothing is there
		}
		if err := tx.Exec(`DELETE FROM imports WHERE id = ?`, id); err != nil {
			return 0, err
		}
	}
}

// writeEach writes many rows in brief transactions.
func writeEach[T any](ctx context.Context, db *store.DB, rows []T, write func(store.Tx, T) error) error {
	for chunk := range slices.Chunk(rows, rowsAtOnce) {
		err := db.Write(ctx, func(tx store.Tx) (err error) {
			for i := 0; i < len(chunk) && err == nil; i++ {
				err = write(tx, chunk[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
