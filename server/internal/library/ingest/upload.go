package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/footage"
)

const (
	uploadTitle = "Upload"
	// The longest name of an upload, and of each file or folder in it, in bytes.
	maxPath = 700
	maxPart = 255
)

// Upload stores a file, whose name may hold folders, and queues it. Of one that
// is hidden, or neither footage nor a sidecar, only the name is needed, for the report.
func (im *Importer) Upload(ctx context.Context, owner, id int64, name string, size int64, file io.Reader) error {
	j, err := store.Read(ctx, im.db, func(tx store.Tx) (job, error) { return ownJob(tx, owner, id) })
	if err != nil {
		return err
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	parts := strings.Split(name, "/")
	if !filepath.IsLocal(name) || strings.ContainsRune(name, 0) || len(name) > maxPath ||
		slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxPart }) {
		return fault.Invalid.Errorf("%q cannot be a file's name; rename the file or its folders", name)
	}

	im.uploading.Store(&id, nil)
	defer im.uploading.Delete(&id)
	if it := (store.QueuedFile{Name: name}); j.hidden(it) || footage.KindOf(name) == footage.Other && !footage.MayBeSidecar(name) {
		// A browser takes an answer that comes before it has sent everything for a failure.
		if _, err := io.Copy(io.Discard, file); err != nil {
			return err
		}
		if size = 0; j.negligible(it) || slices.ContainsFunc(parts, footage.Litter) {
			return im.db.Write(ctx, func(tx store.Tx) error { return j.Count(tx, store.Counts{ByProducts: 1}) })
		}
	}
	if err := im.files.CheckSpace(max(0, size)); err != nil {
		return err
	}

	var stored string
	for n, free := 1, false; !free; n++ { // two cameras' files may have one name
		stored = fmt.Sprintf("%s/uploads-%d/%s", j.Folder(), n, name)
		if free, err = im.files.Claim(stored); err != nil {
			return err
		}
	}
	if _, err := im.files.Put(ctx, stored, file); err != nil {
		return errors.Join(err, im.files.Remove(stored))
	}
	err = errors.Join(im.files.Sync(path.Dir(stored)), im.db.Write(ctx, func(tx store.Tx) error {
		if _, err := ownJob(tx, owner, id); err != nil {
			return err
		}
		if err := j.enqueue(tx, store.QueuedFile{Path: stored, Name: name}); err != nil {
			return err
		}
		return j.CountUpload(tx, uploadTitle, titleOf(parts), time.Now())
	}))
	if err != nil {
		return errors.Join(err, im.files.Remove(stored))
	}
	return nil
}

// underWay returns the imports to which a file is being uploaded.
func (im *Importer) underWay() (ids []int64) {
	for id := range im.uploading.Range {
		ids = append(ids, *id.(*int64))
	}
	return ids
}

// titleOf returns the title for an upload, given the parts of its name.
func titleOf(parts []string) string {
	if len(parts) == 1 {
		return uploadTitle
	}
	return parts[0]
}
