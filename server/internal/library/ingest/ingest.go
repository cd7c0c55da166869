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

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// rowsAtOnce is how many rows of the queue one transaction writes, while labels wait.
const rowsAtOnce = 1000

// Importer carries out a Library's imports.
type Importer struct {
	db    *store.DB
	files disk.Folder
	wake  chan struct{}
	// Imports take turns at each kind of heavy work, which bounds their memory.
	// Photos, clips and previews never wait for someone's long video.
	decoding, analysingPhotos, analysingVideo, analysingLongVideo *semaphore.Weighted
	// uploading has a key for each upload under way. The key is a pointer to the import's ID.
	uploading sync.Map
}

// New returns an importer.
func New(db *store.DB, files disk.Folder) *Importer {
	return &Importer{
		db: db, files: files, wake: make(chan struct{}, 1),
		decoding: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))), analysingPhotos: semaphore.NewWeighted(1),
		analysingVideo: semaphore.NewWeighted(1), analysingLongVideo: semaphore.NewWeighted(1),
	}
}

// Begin queues the files at options.Paths or, without any, awaits uploads. An
// unfinished import of the same paths is taken up, not repeated.
func (im *Importer) Begin(ctx context.Context, owner int64, options Options) (int64, error) {
	zone, err := store.LoadZone(options.Zone)
	if err != nil {
		return 0, err
	}
	options.Zone, options.InPlace = zone.String(), options.InPlace && len(options.Paths) > 0
	if err := options.Date.Validate(); err != nil && options.Date != "" {
		return 0, fault.Invalid.Errorf("%w", err)
	}
	found, title, err := im.list(options)
	if err == nil {
		found, err = im.ownItems(ctx, owner, options.Paths, found)
	}
	if err != nil {
		return 0, err
	}

	j := job{store.Import{Owner: owner, Stage: Receiving, Settings: options.text()}, options}
	err = im.db.Write(ctx, func(tx store.Tx) error {
		if err := j.Restart(tx, time.Now()); !errors.Is(err, store.ErrNoRow) {
			return err
		}
		return im.insert(tx, &j.Import, title)
	})
	if err != nil || len(found) == 0 {
		return j.ID, err
	}
	if err := writeEach(ctx, im.db, found, j.enqueue); err != nil {
		return 0, err
	}
	return j.ID, im.Resume(ctx, owner, j.ID)
}

// Resume says that the uploads are complete, or that a stopped import should try again.
func (im *Importer) Resume(ctx context.Context, owner, id int64) error {
	return im.change(ctx, owner, id, store.Import.Resume)
}

// Date gives the date of one of an import's undated folders.
func (im *Importer) Date(ctx context.Context, owner, id int64, folder string, date diary.Date) error {
	if err := date.Validate(); err != nil {
		return fault.Invalid.Errorf("%w", err)
	}
	return im.change(ctx, owner, id, func(i store.Import, tx store.Tx) error {
		undated, err := i.Queue(tx, store.Undated)
		if err != nil {
			return err
		}
		var ids []int64
		for _, it := range undated {
			if slices.Equal([]rune(path.Dir(it.Name)), []rune(folder)) { // a page gets U+FFFD for bytes that are not UTF-8
				ids = append(ids, it.ID)
			}
		}
		if len(ids) == 0 {
			return store.ErrNoRow
		}
		return cmp.Or(store.DateQueued(tx, ids, date), i.Resume(tx))
	})
}

// Dismiss stops an import and forgets its report. What it has added stays, and is still analysed.
func (im *Importer) Dismiss(ctx context.Context, owner, id int64) error {
	return im.change(ctx, owner, id, store.Import.Dismiss)
}

// change applies a change to one of an owner's imports, and has Work look at it.
func (im *Importer) change(ctx context.Context, owner, id int64, do func(store.Import, store.Tx) error) error {
	defer im.wakeUp()
	return im.db.Write(ctx, func(tx store.Tx) error {
		j, err := ownJob(tx, owner, id)
		if err != nil {
			return err
		}
		return do(j.Import, tx)
	})
}

func ownJob(tx store.Tx, owner, id int64) (job, error) {
	j, err := findJob(tx, id)
	if err == nil && (j.Owner != owner || j.Dismissed()) {
		return job{}, store.ErrNoRow
	}
	return j, err
}

// insert adds an import under an ID whose folder does not exist yet. After someone has
// put back an older database, the next ID's folder may hold footage, which sweep would remove.
func (im *Importer) insert(tx store.Tx, i *store.Import, title string) error {
	for {
		if err := i.Insert(tx, title, time.Now()); err != nil {
			return err
		}
		if _, err := os.Lstat(im.files.Path(i.Folder())); err != nil {
			return nil //nolint:nilerr // nothing is there
		}
		if err := i.Delete(tx); err != nil {
			return err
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
